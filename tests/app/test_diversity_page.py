from unittest.mock import patch

import pytest

from tests.app.visiting import click, figures, pictures, visit, words


def test_the_reference_jury_is_on_the_page():
    assert figures(visit("diversity"))["Majority's accuracy"] == "0.753"


@pytest.mark.parametrize("correlation", [0.0, 0.2])
def test_the_lab_says_when_one_line_hides_the_other(correlation):
    said = words(visit("diversity", correlation=correlation))
    assert ("the two lines coincide" in said) == (correlation == 0)


def test_the_jurys_controls_and_the_view_grow_no_tree():
    visit("diversity")
    link = {"n_estimators": 51, "skill": 0.7, "correlation": 0.2, "view": "samples"}
    with patch("pages.lessons.diversity.experiment.noisy_samples") as draw:
        assert visit("diversity", **link).metric
    draw.assert_not_called()


@pytest.mark.parametrize(
    ("link", "hint"),
    [
        ({"correlation": 0.02}, "Raise **Members**"),
        ({"correlation": 0.02, "skill": 0.55, "n_estimators": 101}, "raise one juror's accuracy"),
        ({"correlation": 0.05, "n_estimators": 101}, "Lower the correlation"),
    ],
)
def test_the_hint_names_what_holds_the_majority_back(link, hint):
    assert hint in words(visit("diversity", **link))


@pytest.mark.parametrize(
    ("step", "jury", "majority"),
    [
        ("many", "A jury of 101, each 60% right, independent", "97.9%"),
        ("weak", "A jury of 101, each 40% right, independent", "2.1%"),
    ],
)
def test_a_guess_is_about_the_jury_in_its_picture(step, jury, majority):
    app = visit("diversity", at=step)
    (asked,) = pictures(app)
    assert jury in asked and majority not in asked + words(app)
    click(app, "About 60%" if step == "many" else "About 40%")
    (answered,) = pictures(app)
    assert jury in answered and majority in answered and majority in words(app)
