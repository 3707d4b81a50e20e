import pytest

from pages.ui.course import COURSE
from pages.ui.index import read_answer
from pages.ui.text import LANGUAGES, Text, page_passages
from tests.app.visiting import control, go_to, rerun, visit, words

KEYS = [key for key in page_passages("en", "questions") if key.startswith("q.")]


@pytest.mark.parametrize("key", KEYS)
def test_each_answers_link_opens_its_lesson_on_its_settings(key):
    japanese, english = (read_answer(Text(language, "questions")(key)) for language in LANGUAGES)
    assert japanese[2:] == english[2:]
    settings = dict(english.parameters)
    heading = settings.pop("at", None)
    app = rerun(visit(english.slug, **english.parameters))
    assert settings and settings.items() <= dict(app.query_params).items()
    assert heading is None or heading in [header.proto.anchor for header in app.header]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("query", ["Out of bag", "ＯＯＢ", "使い残"])
def test_a_search_looks_in_both_languages(language, query):
    shown = words(visit("questions", language, q=query))
    assert Text(language, "questions")("q.oob").splitlines()[0] in shown
    assert "GOSS" not in shown


def test_a_search_that_finds_nothing_says_so_and_is_not_echoed():
    shown = words(visit("questions", q="![a](b)"))
    assert shown.count("Nothing here matches") == 3
    assert "![a]" not in shown


def test_every_lesson_needs_only_earlier_ones():
    slugs = [entry.slug for entry in COURSE]
    assert all(set(entry.needs) <= set(slugs[:at]) for at, entry in enumerate(COURSE))


def test_a_missed_question_comes_back_until_it_is_put_right():
    app, text = visit("adaboost"), Text("en", "adaboost")
    right = [
        [option.mark for option in text.question(f"quiz.{n}")[1]].index("x") for n in (1, 2, 3)
    ]
    for number, position in enumerate([right[0], right[1], (right[2] + 1) % 3], start=1):
        control(app, f"quiz.{number}").set_value(position)
    assert "**0 of 17**" in words(go_to(rerun(app), "review"))
    (again,) = app.radio
    assert again.value is None and "Q3" in again.label
    again.set_value(right[2])
    assert rerun(app).success
    assert "**1 of 17**" in words(go_to(app, "home", method="tree"))
    assert sum("✓" in link.proto.label for link in app.get("page_link")) == 1
    assert not go_to(app, "review").radio
