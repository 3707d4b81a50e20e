import re

import pytest

from tests.app.visiting import click, computed_during, figures, visit, words


def test_the_reference_trees_scores_are_on_the_page():
    test, fresh = re.findall(r"(\S+) on the test rows and (\S+) on fresh", words(visit("tree")))[0]
    assert test == "0.900"
    assert float(fresh) == pytest.approx(0.880, abs=0.009)  # two standard errors of 5,000 rows


def test_the_learner_can_be_led_to_the_best_cut():
    app = visit("tree", reveal=1)
    assert "You found it" not in words(app)
    assert "You found it" in words(click(app, "Move my cut there"))
    assert "choose the same first cut" in words(app)


def test_a_cut_beyond_all_points_explains_itself():
    app = visit("tree", noise=0, threshold=2.5)
    assert "sorts nobody" in words(app)
    assert figures(app)["Your cut"] == figures(app)["Impurity before cutting"]


def test_the_presets_do_what_they_say():
    app = click(visit("tree"), "A pure but useless cut")
    assert 0.48 < float(figures(app)["Your cut"]) < 0.5
    assert "You found it" in words(click(app, "Only one question"))
    shown = figures(click(app, "Memorise the noise"))
    assert shown["Training accuracy"] == "1.000"
    assert float(shown["Accuracy on fresh rows"]) < 0.8


def test_growing_fits_nothing_and_can_meet_the_challenge():
    assert not visit("tree").success
    assert computed_during(lambda: visit("tree", num_leaves=24)) == []
    assert visit("tree", num_leaves=8).success
    assert not visit("tree", num_leaves=24, noise=0).success
