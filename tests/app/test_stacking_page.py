from tests.app.visiting import (
    click,
    computed_during,
    control,
    figures,
    live_sliders,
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


def test_the_presets_do_what_they_say():
    app = click(visit("stacking"), "Leak on noisy data")
    assert figures(app)["Training accuracy"] == "1.000"
    assert "trails its best member (SVM)" in words(app)
    assert "Here the leak hardly shows" in words(click(app, "A leak that hides"))


def test_deep_trees_on_noisy_data_meet_the_challenge():
    assert visit("stacking", third="forest", leak=1, num_leaves="none", noise=0.5).success


def test_the_script_follows_the_forest_and_the_leak(tmp_path):
    shown, printed = script_output("stacking", tmp_path, third="forest", leak=1, n_estimators=7)
    assert printed == shown
