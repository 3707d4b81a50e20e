"""The page on margins."""

import json
from unittest.mock import patch

import pytest

from tests.app.visiting import figures, visit, words


def test_the_reference_values_are_shown():
    app = visit("margins")
    assert figures(app)["Least margin"] == "0.191"
    assert "first reaches zero in round 23" in words(app)
    assert "| Optimum | 0.265 |" in words(app)


def test_fewer_rounds_refit_nothing():
    visit("margins")
    with patch("pages.lessons.margins.experiment.adaboost_rounds") as boost:
        assert visit("margins", n_estimators=300).metric
    boost.assert_not_called()


def test_a_run_that_stops_early_needs_no_new_drawing():
    visit("margins", focus=1)
    with patch("pages.lessons.margins.margin_views.histogram") as draw:
        (chart,) = visit("margins", focus=1, noise=0.15).get("vega_lite_chart")
    draw.assert_not_called()
    slider, last = json.loads(chart.proto.spec)["params"]
    assert slider["bind"]["max"] == last["value"] == 8


def test_trees_that_cannot_separate_the_classes_are_explained():
    shown = words(visit("margins", num_leaves=2, n_estimators=5))
    assert "never passes 0" in shown and "Even the best weights" in shown


def test_a_perfect_tree_is_explained_and_called_overfitted():
    shown = words(visit("margins", num_leaves="none"))
    assert "round 1 made no mistake" in shown and "That is overfitting" in shown


@pytest.mark.parametrize(
    ("link", "hint"),
    [
        ({"num_leaves": 2, "n_estimators": 80}, "Give them 8 leaves"),
        ({"num_leaves": "none"}, "Come down to 8 leaves"),
        ({"n_estimators": 120}, "Lower `n_estimators`"),
        ({"n_estimators": 1}, "Raise `n_estimators`"),
        ({"n_estimators": 120, "seed": 43}, "Take smaller steps"),
        ({"n_estimators": 120, "learning_rate": 0.01}, "Take larger steps"),
    ],
)
def test_the_hint_names_what_stands_in_the_way(link, hint):
    assert hint in words(visit("margins", **link))


def test_a_sample_with_no_good_stop_is_said_to_have_none():
    app = visit("margins", n_estimators=120, learning_rate=0.1, seed=62)
    assert "win on most samples" in words(app)


def test_stopping_at_the_setting_nearest_the_best_round_wins():
    assert figures(visit("margins"))["Best round"] == "27"
    assert visit("margins", n_estimators=30).success


@pytest.mark.parametrize("rounds", [1, 2])
def test_stopping_before_the_vote_beats_its_first_tree_does_not_win(rounds):
    app = visit("margins", noise=0.5, n_estimators=rounds)
    assert not app.success and "Raise `n_estimators`" in words(app)
    assert visit("margins", noise=0.5, n_estimators=5).success


def test_a_training_error_that_has_left_zero_is_not_said_to_be_there():
    app = visit("margins", num_leaves=2)
    assert figures(app)["Training error"] != "0.0%" and "does not stay there" in words(app)
