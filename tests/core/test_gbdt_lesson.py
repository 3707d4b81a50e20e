from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ensemble_core.algorithms.gradient_boosting import boosted_score
from ensemble_core.data.datasets import built_in, customers
from ensemble_core.libraries.scikit_learn import gbdt_model
from ensemble_core.settings import STEPS
from pages.lessons.gbdt import experiment as gbdt

USUAL = gbdt.DEFAULTS["curve"]


@pytest.mark.parametrize("name", gbdt.LOSSES)
@settings(max_examples=20, derandomize=True, deadline=None)
@given(seed=st.integers(0, 10_000))
def test_arrows_are_numeric_gradients_and_a_small_step_goes_downhill(name, seed):
    y, f = np.random.default_rng(seed).normal(0, 2, (2, 15))
    y = (y > 0).astype(float) if name == "log_loss" else y
    loss = gbdt.LOSSES[name]
    slope = (loss.value(y, f + 1e-6) - loss.value(y, f - 1e-6)) / 2e-6
    assert loss.negative_gradient(y, f) == pytest.approx(-slope, abs=1e-5)
    assert loss.value(y, f + 0.1 * loss.best_step(y, f)).sum() < loss.value(y, f).sum()


@pytest.mark.parametrize("loss", gbdt.LOSSES)
@pytest.mark.parametrize(("leaves", "rate"), [(2, 1.0), (4, 0.3), (6, 0.1)])
def test_the_steps_equal_the_librarys(loss, leaves, rate):
    rows = customers().train if loss == "log_loss" else gbdt.wave_with_outlier(0.28, 42, 3)
    chosen = replace(USUAL, n_estimators=15, num_leaves=leaves, learning_rate=rate)
    worked = gbdt.worked_row(rows, 0, loss, chosen)
    assert worked.gap < 1e-9
    assert worked.first_round["measured"] == pytest.approx(worked.first_round["target"], abs=1e-4)


@pytest.mark.parametrize("loss", gbdt.CURVE_LOSSES)
def test_new_rows_get_the_librarys_scores(loss):
    rows, X = gbdt.wave_with_outlier(0.28, 42, 3), np.linspace(-1, 11, 50)[:, None]
    ours = boosted_score(gbdt.boost_trees(rows, loss, USUAL), X, USUAL.learning_rate)
    assert ours == pytest.approx(
        USUAL.build(gbdt_model, 0).set_params(loss=loss).fit(*rows).predict(X)
    )


def test_an_outlier_pulls_hardest_under_squared_loss():
    rows = gbdt.wave_with_outlier(0.28, 42, 6)
    squared, absolute, huber = (gbdt.outlier_pull(rows, loss) for loss in gbdt.CURVE_LOSSES)
    assert squared > huber > absolute == 1


@pytest.mark.parametrize("seed", [42, 43, 44])
def test_trees_stay_flat_past_both_ends_of_the_data_and_the_line_does_not(seed):
    data, budgets = built_in("sales", seed=seed), np.array(gbdt.PROBED_BUDGETS)
    boosted = gbdt.boosted_forecast(data, USUAL).along_probe(30)
    tree, line = (gbdt.rival_forecast(data, kind, seed).along_probe(1) for kind in ("tree", "line"))
    for outside in (budgets < data.train.X[:, 0].min(), budgets > data.train.X[:, 0].max()):
        assert np.ptp(boosted[outside]) == np.ptp(tree[outside]) == 0 < np.ptp(boosted)
        assert np.ptp(line[outside]) > 10


target_distance = cache(gbdt.target_distance)


@cache
def distances_at(loss, fitted):
    rows = gbdt.wave_with_outlier(fitted.noise, fitted.seed, gbdt.FAR)
    return gbdt.distances_by_step(rows, gbdt.descent(rows, loss, fitted))


@pytest.mark.parametrize("seed", [42, 46, 47])
@pytest.mark.parametrize(
    "start", [{"num_leaves": None, "learning_rate": 1.0}, {"noise": 0.5, "learning_rate": 0.01}]
)
def test_following_the_hints_wins_the_challenge(seed, start):
    now, target = replace(USUAL, seed=seed, **start), target_distance(seed)
    loss, other = gbdt.CURVE_LOSSES[1:]
    for _ in range(20):
        distances = distances_at(loss, now.rounded_up())
        if distances[now.n_estimators] <= target:
            return
        steps = STEPS["n_estimators"]
        at, way = steps.index(now.n_estimators), gbdt.way_to_wave(distances, target, now)
        if way == "loss":
            loss, other = other, loss
        changes = {
            "fewer": {"n_estimators": steps[at - 1]},
            "more": {"n_estimators": steps[at + 1]},
            "noise": {"noise": USUAL.noise},
            "leaves": {"num_leaves": USUAL.num_leaves},
            "rate": {"learning_rate": USUAL.learning_rate},
        }
        now = replace(now, **changes.get(way, {}))
    pytest.fail(f"the hints go round in a circle at {now}")
