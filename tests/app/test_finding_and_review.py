import pytest

from pages.course.outline import COURSE
from pages.course.questions import found, read_answer
from pages.ui.link import BROWSER_PARAMETERS
from pages.ui.text import LANGUAGES, Text, page_passages
from tests.app.visiting import control, go_to, rerun, visit, words

KEYS = [key for key in page_passages("en", "questions") if key.startswith("q.")]


@pytest.mark.parametrize("key", KEYS)
def test_each_answers_link_opens_its_lesson_on_its_settings(key):
    japanese, english = (read_answer(Text(language, "questions")(key)) for language in LANGUAGES)
    assert japanese[2:] == english[2:]
    settings = dict(english.parameters)
    heading = settings.pop("at")
    settings = {name: value for name, value in settings.items() if name not in BROWSER_PARAMETERS}
    app = rerun(visit(english.slug, **english.parameters))
    assert settings.items() <= dict(app.query_params).items()
    assert heading in ["picture", "second_picture", *(header.proto.anchor for header in app.header)]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("query", ["Out of bag", "ＯＯＢ", "使い残"])
def test_a_search_looks_in_both_languages(language, query):
    shown = words(visit("questions", language, q=query))
    assert Text(language, "questions")("q.oob").splitlines()[0] in shown
    assert "GOSS" not in shown


@pytest.mark.parametrize(
    ("query", "answer", "term"),
    [
        ("regularization", "rate", "regularisation"),
        ("feature importance", "importances", "importance"),
        ("λ", "lambda", "lambda"),
        ("lambda", "lambda", "lambda"),
        ("what is bagging?", "variance", "bagging"),
        ("過学習とは", "more_trees", "overfitting"),
        ("かがくしゅう", "more_trees", "overfitting"),
        ("ラッソ", "lasso_ridge", "lasso"),
        ("らっそ", "lasso_ridge", "lasso"),
        ("スタッキング", "out_of_fold", "stacking"),
        ("ﾊﾞｷﾞﾝｸﾞって何ですか", "variance", "bagging"),
        ("shrinkage", "rate", "rate"),
        ("Will my random forest overfit if I add more trees?", "more_trees", "forest"),
        ("決定木は外挿できますか", "extrapolate", "extrapolation"),
    ],
)
def test_a_search_finds_what_people_type(query, answer, term):
    assert f"q.{answer}" in found("q.", query)[:2]
    assert f"term.{term}" in found("term.", query)[:2]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_question_as_written_finds_its_own_answer_first(language):
    for key in KEYS:
        assert found("q.", read_answer(Text(language, "questions")(key)).question)[0] == key


def test_a_search_does_not_look_at_our_keys():
    assert found("term.", "term") == []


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
    assert rerun(app).success and "**1 of 17**" in words(app)
    assert not go_to(app, "adaboost").warning, "the lesson still shows the wrong answer"
    assert "**1 of 17**" in words(go_to(app, "home", method="tree"))
    assert sum("✓" in link.proto.label for link in app.get("page_link")) == 1
    assert not go_to(app, "review").radio
