from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ensemble_core.data.datasets import customers, sales
from ensemble_core.experiments import gbdt
from ensemble_core.gradient_boosting import LOSSES

USUAL = gbdt.DEFAULTS["curve"]


@pytest.mark.parametrize("name", LOSSES)
@settings(max_examples=20, derandomize=True, deadline=None)
@given(seed=st.integers(0, 10_000))
def test_arrows_are_numeric_gradients_and_a_small_step_goes_downhill(name, seed):
    y, f = np.random.default_rng(seed).normal(0, 2, (2, 15))
    y = (y > 0).astype(float) if name == "log_loss" else y
    loss = LOSSES[name].at_round(y, f)
    slope = (loss.value(y, f + 1e-6) - loss.value(y, f - 1e-6)) / 2e-6
    assert loss.negative_gradient(y, f) == pytest.approx(-slope, abs=1e-5)
    assert loss.value(y, f + 0.1 * loss.best_step(y, f)).sum() < loss.value(y, f).sum()


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(("leaves", "rate"), [(2, 1.0), (4, 0.3), (6, 0.1)])
def test_the_steps_equal_the_librarys(loss, leaves, rate):
    rows = customers().train if loss == "log_loss" else gbdt.wave_with_outlier(0.28, 42, 3)
    chosen = replace(USUAL, n_estimators=15, num_leaves=leaves, learning_rate=rate)
    worked = gbdt.worked_row(rows, 0, loss, chosen)
    assert worked.gap < 1e-9
    assert worked.first_round["measured"] == pytest.approx(worked.first_round["target"], abs=1e-4)


def test_an_outlier_pulls_hardest_under_squared_loss():
    rows = gbdt.wave_with_outlier(0.28, 42, 6)
    squared, absolute, huber = (gbdt.outlier_pull(rows, loss) for loss in gbdt.CURVE_LOSSES)
    assert squared > huber > absolute == 1


def test_trees_stay_flat_outside_the_data_and_the_line_does_not():
    data = sales()
    outside = np.array(gbdt.PROBED_BUDGETS) >= 160
    boosted = gbdt.boosted_forecast(data, USUAL).along_probe(30)
    assert np.ptp(boosted[outside]) == 0 < np.ptp(boosted)
    assert np.ptp(gbdt.rival_forecast(data, "line", 42).along_probe(30)[outside]) > 100
