"""The claims of the lesson on growing trees in sequence or side by side."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import log_loss

from ensemble_core.data.datasets import customers
from ensemble_core.libraries.scikit_learn import gbdt_model
from ensemble_core.methods import METHODS
from pages.lessons.boosting.experiment import (
    DEFAULTS,
    PATIENCE,
    STOPPING_DEFAULTS,
    contender,
    fresh_losses,
    held_out_losses,
    library_stop,
    worked_sum,
)

DATA = customers()


def gains(chosen):
    runs = [
        contender(fit, DATA, chosen)
        for fit in (METHODS["bagging"].fit, METHODS["adaboost"].fit, METHODS["gbdt"].fit)
    ]
    return [(run.accuracy(1), run.accuracy(chosen.n_estimators)) for run in runs]


def test_bagged_stumps_stay_at_one_stump_and_boosted_ones_do_not():
    bagged, *boosted = gains(replace(DEFAULTS, n_estimators=200))
    assert bagged == pytest.approx((0.81, 0.81), abs=0.005)
    assert all(last >= 0.9 for _, last in boosted)


def test_bagging_gains_most_from_full_trees():
    bagged, *boosted = (
        last - first for first, last in gains(replace(DEFAULTS, num_leaves=None, n_estimators=30))
    )
    assert bagged > max(boosted) + 0.01


def test_timid_boosting_stays_near_one_stump():
    timid = replace(DEFAULTS, learning_rate=0.01, n_estimators=30)
    assert [last for _, last in gains(timid)] == pytest.approx([0.81] * 3, abs=0.02)


def test_a_quarter_of_the_rate_needs_four_times_the_rounds():
    fast, slow = (fresh_losses(DATA, replace(DEFAULTS, learning_rate=r)) for r in (0.2, 0.05))
    assert np.abs(fast[:30] - slow[3::4]).max() < 0.02 < np.abs(fast - slow).max()


def test_losses_and_sums_equal_the_librarys():
    model = DEFAULTS.build(gbdt_model, 2).fit(*DATA.train)
    theirs = log_loss(DATA.fresh.y, model.predict_proba(DATA.fresh.X))
    assert fresh_losses(DATA, DEFAULTS)[-1] == pytest.approx(theirs)
    worked = worked_sum(DATA, DEFAULTS)
    assert worked.by_hand == pytest.approx(worked.library)


def test_stopping_early_beats_running_on():
    losses = held_out_losses(DATA, STOPPING_DEFAULTS)
    assert losses["fresh"][library_stop(DATA, STOPPING_DEFAULTS) - 1] < losses["fresh"][-1] - 0.05


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.sampled_from([0.03, 0.3, 1.0]), st.sampled_from([2, 6, None]), st.integers(0, 99))
def test_the_library_stops_where_the_lesson_says_on_the_curve_that_it_draws(rate, leaves, seed):
    chosen = replace(DEFAULTS, n_estimators=25, learning_rate=rate, num_leaves=leaves, seed=seed)
    losses = held_out_losses(DATA, chosen)["validation"]
    stops = (k + 1 for k in range(PATIENCE, 25) if losses[k] >= losses[k - PATIENCE : k].max())
    assert next(stops, 26) == library_stop(DATA, chosen)
