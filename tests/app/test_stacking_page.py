from unittest.mock import patch

import pytest
from sklearn.ensemble import RandomForestClassifier

from tests.app.visiting import (
    click,
    computed_during,
    control,
    figures,
    go_to,
    live_sliders,
    play,
    rerun,
    visit,
    words,
)
from tests.claims.stacking import MISSES


def test_the_leak_switch_computes_nothing_and_flatters_the_training_score():
    app = visit("stacking", boosted=0)
    assert figures(app)["Third member's weight"] == "1.00"
    control(app, "leak").set_value(True)
    assert computed_during(lambda: rerun(app)) == []
    assert figures(app)["Third member's weight"] == "5.00"
    assert figures(app)["Training accuracy"] == "1.000"
    assert "Accuracy on fresh rows falls" in words(app)
    assert not app.success


def test_the_forest_gives_the_reference_score_and_wakes_its_sliders():
    assert set(live_sliders(visit("stacking", boosted=0))) == {"noise", "reg_lambda"}
    app = visit("stacking", third="forest", boosted=0, n_estimators=120)
    assert figures(app)["Test accuracy"] == "0.940"
    assert set(live_sliders(app)) == {"noise", "n_estimators", "num_leaves", "reg_lambda"}


def test_fewer_trees_refit_no_forest():
    app = visit("stacking", third="forest", boosted=0, n_estimators=120)
    before = figures(app)
    live_sliders(app)["n_estimators"].set_value(3)
    with patch.object(RandomForestClassifier, "fit") as fit:
        rerun(app)
    fit.assert_not_called()
    assert figures(app) != before


def test_the_forest_is_checked_against_the_library_on_request():
    assert "We ran" not in words(visit("stacking", third="forest", n_estimators=1))
    assert "We ran" in words(visit("stacking", third="forest", n_estimators=1, check=1))


def test_nothing_that_is_moved_later_changes_the_verdict_on_a_guess():
    app = click(visit("stacking", at="leak"), "1-NN")
    verdict = app.success[0].value
    go_to(app, "stacking", third="forest", n_estimators=1)
    assert go_to(app, "stacking", at="leak", noise=0.1).success[0].value == verdict


def test_the_svms_colours_are_explained_beside_the_table():
    assert "anything above 0 means class 1" in words(visit("stacking", focus=1))


def test_a_score_above_the_best_possible_is_explained():
    assert "by luck" in words(visit("stacking", third="forest", boosted=0, n_estimators=120))
    assert "by luck" not in words(visit("stacking", boosted=0, leak=1, noise=0.5))


@pytest.mark.parametrize(
    ("link", "advice"),
    [
        (MISSES["memory"], "Loosen it"),
        (MISSES["memory"] | {"num_leaves": "none", "noise": 0}, "Raise the noise"),
        (MISSES["cost"] | {"noise": 0.5, "seed": 44}, "much smaller forest"),
    ],
)
def test_the_hint_asks_for_a_move_that_is_left(link, advice):
    assert advice in words(visit("stacking", **link))


def test_the_leak_shows_clearly_beside_the_boosted_member():
    app = visit("stacking")
    assert len(live_sliders(app)) == 5
    assert float(figures(app)["Third member's weight"]) < 1
    play(app, {"leak": True})
    assert float(figures(app)["Third member's weight"]) > 4
    assert figures(app)["Training accuracy"] == "1.000"
    assert "bends to fit single training points" in words(app)


@pytest.mark.parametrize("move", [{"n_estimators": 3}, {"learning_rate": 0.5}, {"num_leaves": 2}])
def test_the_boosted_members_sliders_move_the_opening_weights(move):
    assert figures(play(visit("stacking"), move)) != figures(visit("stacking"))


def test_a_link_that_names_the_third_member_changes_no_other_default():
    assert figures(visit("stacking", third="neighbour")) == figures(visit("stacking"))


def test_choosing_the_forest_keeps_the_boosted_member():
    app = play(visit("stacking"), {"third": "forest"})
    assert control(app, "boosted").value
    assert figures(visit("stacking", **app.query_params)) == figures(app)
