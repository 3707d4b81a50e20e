from unittest.mock import patch

import pytest

from tests.app.visiting import (
    click,
    computed_during,
    control,
    figures,
    live_sliders,
    play,
    rerun,
    visit,
    words,
)


def test_the_chosen_penalty_improves_the_forest_and_computes_nothing():
    app = visit("isle", n_estimators=50)
    assert computed_during(lambda: click(app, "Use the λ that validation chooses")) == []
    shown = figures(app)
    assert float(shown["Error at your λ"]) < float(shown["Error without the lasso"])


def test_fewer_trees_grow_no_new_tree():
    app = visit("isle", n_estimators=20)
    live_sliders(app)["n_estimators"].set_value(11)
    with patch("pages.lessons.isle.experiment.grow_trees", side_effect=AssertionError):
        assert figures(rerun(app))["Trees kept"] == "11 / 11"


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


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ({"n_estimators": 50}, "Not every tree was needed"),
        ({"n_estimators": 1, "eta": 1, "learning_rate": 0.1}, "No tree was dropped"),
        (
            {"eta": 0.05, "learning_rate": 1, "n_estimators": 100},
            "worse than giving every row the same answer",
        ),
        ({"data": "wine", "class": 1, "n_estimators": 20}, "can be luck"),
    ],
)
def test_the_guess_is_explained_from_the_run(link, reason):
    app = visit("isle", **link)
    assert reason in words(play(app, {"guess": control(app, "guess").options[0]}))


def test_the_hint_names_the_trees_or_the_penalty():
    boosted = {"eta": 0.5, "learning_rate": 0.1, "reg_lambda": 0.3}
    assert "Try some memory" in words(visit("isle", n_estimators=50, reg_lambda=0.3))
    assert "with another λ" in words(visit("isle", **boosted))
    assert "One set that can" in words(visit("isle", **boosted, n_estimators=5))
