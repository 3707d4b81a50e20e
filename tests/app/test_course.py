"""What holds for every page. A new row in the course list gets all of this."""

import re

from ensemble_core.settings import STEPS
from pages.course.outline import LESSONS
from pages.ui.text import LANGUAGES, Text
from tests.app.every_page import ends, every_lesson, every_live_page, every_model_page, result
from tests.app.visiting import (
    live_sliders,
    pictures,
    rerun,
    sent_to,
    stages,
    visit,
    words,
)


@every_model_page
def test_the_five_sliders_stand_in_order(slug):
    (sent,) = sent_to(visit(slug), "sliders")
    labels = [slider["label"] for slider in sent["sliders"]]
    assert [re.search(r"\((\w+)\)", label)[1] for label in labels] == list(STEPS)


@every_live_page
def test_the_sliders_ends_work_and_change_the_result(slug):
    limits = {name: ends(slider) for name, slider in live_sliders(visit(slug)).items()}
    assert limits
    cases = [{name: end} for name, pair in limits.items() for end in pair]
    cases += [{name: pair[side] for name, pair in limits.items()} for side in (0, 1)]
    seen = {}
    for case in cases:
        app = visit(slug, **case)
        assert not app.error and not app.warning
        shown = words(app) + " ".join(metric.value for metric in app.metric)
        assert not re.search(r"<<|\bnan\b|\binf\b|np\.float", shown), case
        seen[tuple(case.items())] = result(app)
    for name, (low, high) in limits.items():
        assert seen[((name, low),)] != seen[((name, high),)], f"{name} changes nothing"


@every_model_page
def test_nonsense_in_a_link_falls_back_to_the_defaults(slug):
    plain = rerun(visit(slug))
    names = [name for name in plain.query_params if name not in ("lang", "at")]
    assert "seed" in names
    for nonsense in ("<b>?", "nan"):
        assert result(visit(slug, **dict.fromkeys(names, nonsense))) == result(plain)


@every_live_page
def test_the_address_reproduces_the_screen(slug):
    app = visit(slug, seed=7)
    slider = next(iter(live_sliders(app).values()))
    slider.set_value(float(slider.options[1]))
    address = dict(rerun(app).query_params)
    assert result(visit(slug, **address)) == result(app) != result(visit(slug))


@every_lesson
def test_a_lesson_has_all_its_parts_and_every_preset_works(slug):
    app = visit(slug, "ja", at="all")  # test_truth.py presses them in English
    text = Text("ja", slug)
    parts = ("break_it", "questions", "code", "summary")
    assert {text(f"heading.{part}") for part in parts} <= {header.value for header in app.header}
    assert "$$" in words(app)
    assert any(button.key.startswith("problem-") for button in app.button)
    app = visit(slug, "ja")
    assert not app.success, "the challenge is met before the learner has done anything"
    presets = [button.key for button in app.button if ".preset." in button.key]
    assert presets
    for key in presets:
        before = result(app)
        app.button(key).click()
        assert result(rerun(app)) != before, key


@every_lesson
def test_each_question_has_one_right_answer(slug):
    app = visit(slug, at="all")
    questions = [radio.key for radio in app.radio if ".quiz." in radio.key]
    assert len(questions) == 3
    for key in questions:
        praised = []
        for position in range(len(app.radio(key).options)):
            app.radio(key).set_value(position)
            praised.append(len(rerun(app).success))
        assert praised.count(max(praised)) == 1 < len(praised)


@every_live_page
def test_a_focused_link_shows_the_interaction_alone(slug):
    app = visit(slug, focus=1)
    assert not app.header and not app.radio
    assert app.get("vega_lite_chart") or stages(app) or pictures(app)


@every_lesson
def test_the_library_snippet_runs(slug, capsys):
    (snippet,) = re.findall(r"```python\n(.*?)```", Text("en", slug)("code"), flags=re.S)
    exec(snippet, {"__name__": "__main__"})
    assert capsys.readouterr().out


@every_lesson
def test_each_derivation_opens_a_line_at_a_time(slug):
    app = visit(slug, at="all")
    for key in [button.key for button in app.button if button.key.startswith("derive.")]:
        lengths = [len(words(app))]
        while app.button(key).label != "Close":
            app.button(key).click()
            lengths.append(len(words(rerun(app))))
            assert len(lengths) < 30, f"{key} never ends"
        assert len(lengths) > 3 and lengths == sorted(set(lengths))


@every_lesson
def test_a_slider_that_leaves_the_first_pictures_alone_links_to_its_section(slug):
    app = visit(slug)
    anchors = {header.proto.anchor for header in app.header}
    for name, slider in live_sliders(app).items():
        low, high = (result(visit(slug, focus=1, **{name: end})) for end in ends(slider))
        for language in LANGUAGES if low == high else ():
            link = re.search(r"\]\(#(\w+)\)", Text(language, slug)(f"meaning.{name}"))
            assert link and link[1] in anchors, name


def test_few_sliders_are_grey_when_the_lessons_open():
    assert sum(len(STEPS) - len(live_sliders(visit(slug))) for slug in LESSONS) <= 15
