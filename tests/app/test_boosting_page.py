"""The page that races bagging against boosting."""

from unittest.mock import patch

import pytest
from sklearn.ensemble import BaggingClassifier

from tests.app.visiting import computed_during, figures, visit, words


def test_the_reference_score_is_on_the_page():
    assert "AdaBoost 0.913" in words(visit("boosting"))


def test_the_rate_refits_no_bagging_and_fewer_trees_refit_nothing():
    visit("boosting")
    with patch.object(BaggingClassifier, "fit") as fit:
        visit("boosting", learning_rate=0.7)
    fit.assert_not_called()
    assert not computed_during(lambda: visit("boosting", n_estimators=30))


@pytest.mark.parametrize(
    ("trees", "hint"), [(1, "too few trees"), (120, "Small trees share their mistakes")]
)
def test_averaging_gets_no_credit_for_what_one_tree_does(trees, hint):
    app = visit("boosting", noise=0.5, num_leaves=4, n_estimators=trees)
    assert not app.success and hint in words(app)


def test_the_figures_name_their_round():
    assert "after round 120." in words(visit("boosting"))


@pytest.mark.parametrize(("language", "experiment"), [("en", "rate"), ("ja", "stop")])
@pytest.mark.parametrize(
    "link", [{"n_estimators": 1}, {"noise": 0, "learning_rate": 1, "num_leaves": "none"}]
)
def test_the_other_experiments_work_at_the_edges(language, experiment, link):
    app = visit("boosting", language, experiment=experiment, **link)
    assert "<<" not in words(app) and "None" not in words(app)
    assert all(0 <= float(value) <= 120 for value in figures(app).values())


@pytest.mark.parametrize("noise", [0, 0.15, 0.5])
def test_noise_alone_does_not_win_the_challenge(noise):
    assert not visit("boosting", noise=noise).success
