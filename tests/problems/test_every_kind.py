"""What holds for every kind. The file named after a kind holds its answers to a library."""

import re
from importlib import import_module

import pytest

from pages.course.marking import RIGHT, verdict
from pages.course.outline import PROBLEMS
from pages.course.problem import problem
from pages.course.problem_words import ProblemWords
from pages.ui.text import LANGUAGES, page_passages
from tests.app.calculator import falsehoods, worked

SEEDS = range(100)
pytestmark = pytest.mark.parametrize("kind", PROBLEMS)


def typed(step, value):
    return value if step.options else f"{value:.{step.decimals}f}"


def test_each_answer_equals_an_independent_one(kind):
    expected = import_module(f"tests.problems.{kind}").expected
    for seed in SEEDS:
        posed = problem(kind, seed)
        assert {s.name: s.answer for s in posed.exact} == pytest.approx(
            expected(**posed.given), abs=1e-4
        ), seed


def test_it_fits_on_paper_and_its_numbers_vary(kind):
    posed = [problem(kind, seed) for seed in SEEDS]
    assert all(2 <= len(each.steps) <= 6 for each in posed)
    assert all(len(column) <= 10 for each in posed for column in each.table.values())
    assert len({repr(each.given) for each in posed}) >= 30
    for steps in zip(*(each.steps for each in posed), strict=True):
        answers = [step.rounded for step in steps]
        assert max(map(answers.count, answers)) <= 75, f"{steps[0].name} can be guessed"


def test_right_answers_pass_with_or_without_rounding_and_each_slip_is_named(kind):
    for posed in (problem(kind, seed) for seed in SEEDS):
        for step, exact in zip(posed.steps, posed.exact, strict=True):
            assert {verdict(step, typed(step, s.answer)) for s in (step, exact)} == {RIGHT}
            for name, value in step.slips.items():
                reply = value if step.options else f"{value:.{step.decimals or 2}f}"
                assert verdict(step, reply) == f"slip.{name}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_its_words_are_whole_and_a_calculator_agrees_with_them(kind, language):
    slips = set()
    for posed in (problem(kind, seed) for seed in SEEDS[:40]):
        words = ProblemWords(language, posed)
        passages = [words.statement()]
        for at, step in enumerate(posed.steps):
            slips |= set(step.slips)
            passages += [words.ask(at), words.precision(at), words.hint(at), words.worked(at)]
            passages += [words.feedback(at, f"slip.{name}") for name in step.slips]
        shown = "\n\n".join(passages)
        assert not falsehoods(shown) and list(worked(shown)), posed.seed
        assert not re.search(r"<<|\bnan\b|np\.|\.\d{7}|\+ -\d|- -\d", shown), shown
    written = page_passages(language, f"problems/{kind}")
    assert {f"slip.{name}" for name in slips} == {k for k in written if k.startswith("slip.")}
