import pytest

from tests.app.visiting import click, computed_during, figures, live_sliders, rerun, visit, words


def test_the_chosen_penalty_improves_the_forest_and_computes_nothing():
    app = visit("isle")
    assert computed_during(lambda: click(app, "Use the λ that validation chooses")) == []
    shown = figures(app)
    assert float(shown["Error without the lasso"]) == pytest.approx(3.0, abs=0.15)
    assert float(shown["Error at your λ"]) == pytest.approx(2.0, abs=0.15)
    assert int(shown["Trees kept"].split(" / ")[0]) < 100


def test_fewer_trees_need_a_new_lasso_and_no_new_tree():
    app = visit("isle", seed=611)
    live_sliders(app)["n_estimators"].set_value(160)
    assert len(computed_during(lambda: rerun(app))) == 1


def test_each_landmark_button_lands_on_its_method():
    app = visit("isle", data="diabetes", n_estimators=20)
    for label, name in {
        "Bagging": "bagging",
        "Copies": "copies of one tree",
        "Stochastic boosting": "stochastic gradient boosting",
        "Gradient boosting": "gradient boosting",
        "Forest": "random forest",
    }.items():
        assert f"**{name}**" in words(click(app, label))


def test_the_broken_states_explain_themselves():
    app = visit("isle")
    assert "blew up" in words(click(app, "Big steps on few rows"))
    assert "no tree is worth its price" in words(click(app, "Lights out"))
    assert int(figures(click(app, "Nothing to choose from"))["Trees kept"].split(" / ")[0]) <= 3


def test_the_challenge_can_be_met_but_not_by_removing_the_noise():
    answer = {"eta": 0.5, "learning_rate": 0.1, "columns": "half", "reg_lambda": 0.006}
    assert visit("isle", **answer).success
    assert not visit("isle", **answer, noise=0).success
