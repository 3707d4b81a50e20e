import pytest

from tests.app.visiting import (
    computed_during,
    control,
    figures,
    live_sliders,
    play,
    rerun,
    script_output,
    visit,
    words,
)


def test_the_leak_switch_computes_nothing_and_flatters_the_training_score():
    app = visit("stacking")
    assert figures(app)["Third member's weight"] == "1.00"
    control(app, "leak").set_value(True)
    assert computed_during(lambda: rerun(app)) == []
    assert figures(app)["Third member's weight"] == "5.00"
    assert figures(app)["Training accuracy"] == "1.000"
    assert "Accuracy on fresh rows falls" in words(app)
    assert not app.success


def test_the_forest_gives_the_reference_score_and_wakes_its_sliders():
    assert set(live_sliders(visit("stacking"))) == {"noise", "reg_lambda"}
    app = visit("stacking", third="forest")
    assert figures(app)["Test accuracy"] == "0.940"
    assert set(live_sliders(app)) == {"noise", "n_estimators", "num_leaves", "reg_lambda"}


def test_fewer_trees_refit_no_member():
    app = visit("stacking", third="forest")
    before = figures(app)
    live_sliders(app)["n_estimators"].set_value(3)
    computed = computed_during(lambda: rerun(app))
    assert {key.split("(")[0] for key in computed} <= {"first_trees", "stack"}
    assert figures(app) != before


def test_the_forest_is_checked_against_the_library_on_request():
    assert "We ran" not in words(visit("stacking", third="forest", n_estimators=1))
    assert "We ran" in words(visit("stacking", third="forest", n_estimators=1, check=1))


@pytest.mark.parametrize(("third", "name"), [("neighbour", "1-NN"), ("forest", "Forest")])
def test_a_wrong_guess_is_told_whose_weight_grows(third, name):
    app = play(visit("stacking", third=third), {"guess": 1})
    assert f"{name}'s weight grows most" in words(app)


def test_the_hints_lead_to_a_win_where_a_large_forest_forgives_the_leak():
    link = {"third": "forest", "leak": 1, "seed": 44}
    for advice, move in (
        ("Loosen it", {"num_leaves": "none"}),
        ("Raise the noise", {"noise": 0.5}),
        ("much smaller forest", {"n_estimators": 3}),
    ):
        assert advice in words(visit("stacking", **link))
        link |= move
    assert visit("stacking", **link).success


def test_the_script_follows_the_forest_and_the_leak(tmp_path):
    shown, printed = script_output("stacking", tmp_path, third="forest", leak=1, n_estimators=7)
    assert printed == shown
