"""Problems that a link names: on screen for a learner, and on paper for a class."""

from functools import partial
from urllib.parse import urlencode

import streamlit as st

from pages.course import progress
from pages.course.attempts import attempt_at
from pages.course.outline import PROBLEMS
from pages.course.problem import problem
from pages.course.problem_words import ProblemWords
from pages.course.solving import problem_card
from pages.ui.controls import chosen_of
from pages.ui.memory import memory
from pages.ui.navigation import link_to, name_of
from pages.ui.page import Page
from pages.ui.sliders import SEEDS, parse_seed
from pages.ui.text import page_passages

IN_A_SET = {kind.replace("_", "-"): kind for kind in PROBLEMS}  # a set is joined by underscores
USUAL_SET = ("gini", "adaboost-round", "gbdt-round")
MOST_STUDENTS = 60
NEIGHBOURS = 2
MOST_SKIPPED = 40


def title_of(language: str, kind: str) -> str:
    return page_passages(language, f"problems/{kind}")["title"]


def chosen_problems(page: Page) -> None:
    language = page.text.language
    link = page.link
    ids: tuple[str, ...] = link.read("set", (), partial(chosen_of, list(IN_A_SET)))
    labels = {k: f"{name_of(slug)} · {title_of(language, k)}" for k, slug in PROBLEMS.items()}
    kinds = [IN_A_SET[each] for each in ids] or [
        page.controls.menu(
            "problem",
            list(PROBLEMS),
            "gini",
            format_func=labels.__getitem__,
            width=560,
        )
    ]
    seed = link.read("seed", 1, parse_seed)
    if not memory().has_arrived:  # it says how far each problem has got
        return
    another = partial(link.set, seed=(seed + 1) % SEEDS)
    for kind in kinds:
        attempt = attempt_at(f"link_{seed}", kind, seed)
        problem_card(language, attempt, None if ids else another)
        label = page.text("taught_in", name=name_of(PROBLEMS[kind]))
        link_to(PROBLEMS[kind], label, icon=":material/school:")
    if ids:
        with page.row():
            st.button(page.text("button.another"), on_click=another)
            page.controls.button("all_problems", {"set": ()})
    solved = [kind for kind in PROBLEMS if progress.history(progress.problem_item(kind)).is_known]
    if solved:
        page.caption("solved", count=len(solved), kinds=len(PROBLEMS))


def class_set(page: Page) -> None:
    controls = page.controls
    text = page.text
    ids = controls.several(
        "set",
        list(IN_A_SET),
        USUAL_SET,
        format_func=lambda each: title_of(text.language, IN_A_SET[each]),
    )
    with page.row():
        seed = controls.number("seed", 0, SEEDS - 1, 1, width=160)
        students = controls.number("students", 1, MOST_STUDENTS, 2, width=160)
        paper = controls.choice("paper", ["sheet", "key"], "sheet")
    if not ids:
        page.stop("nothing_chosen")
    parameters = {"lang": text.language, "set": "_".join(ids), "seed": str(seed)}
    st.html(
        '<div class="plain-buttons">'
        f'<button class="copy-address" value="problems?{urlencode(parameters)}">'
        f"{text('button.class_link')}</button>"
        f'<button class="print-page">{text(f"button.print_{paper}")}</button></div>'
    )
    link_to("problems", text("open_link"), query_params=parameters, icon=":material/link:")
    with st.container(key="paper"):
        kinds = [IN_A_SET[each] for each in ids]
        for student, number in enumerate(sheet_numbers(kinds, seed, students)):
            with st.container(border=True, key=f"variant-{student}"):
                # Printing keeps each element on one page, so each names its sheet.
                for place, kind in enumerate(kinds, start=1):
                    words = ProblemWords(text.language, problem(kind, number))
                    top = [text(f"top.{paper}", number=number)] if place == 1 else []
                    heading = text(
                        "problem_heading", place=place, title=words.text("title"), number=number
                    )
                    st.markdown(
                        "\n\n".join([*top, f"### {heading}", *on_paper(words, paper == "key")])
                    )


def sheet_numbers(kinds: list[str], first: int, students: int) -> list[int]:
    """Seeds from `first` on, without those whose answers a student could copy from a neighbour."""

    def answers(number: int) -> set[tuple[object, ...]]:
        return {(kind, *(step.rounded for step in problem(kind, number).steps)) for kind in kinds}

    numbers = [first]
    while len(numbers) < students:
        nearby = set().union(*map(answers, numbers[-NEIGHBOURS:]))
        candidates = [(numbers[-1] + ahead) % SEEDS for ahead in range(1, MOST_SKIPPED)]
        unlike = (number for number in candidates if nearby.isdisjoint(answers(number)))
        numbers.append(next(unlike, candidates[0]))
    return numbers


def on_paper(words: ProblemWords, is_key: bool) -> list[str]:
    lines = [words.statement()]
    for at in range(len(words.problem.steps)):
        asked = f"{words.ask(at, is_on_paper=not is_key)} {words.precision(at)}"
        if is_key:
            lines += [f"{asked} **{words.answer(at)}**", words.worked(at)]
        else:
            lines.append(f"{asked} {'＿' * 8}")
    return lines
