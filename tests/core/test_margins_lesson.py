"""What the lesson on margins claims."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ensemble_core.algorithms.margins import staged_margins, widest_margin
from ensemble_core.data.datasets import customers
from pages.lessons.margins.experiment import (
    DEFAULTS,
    MARGIN_BINS,
    library_margins,
    margin_run,
    margin_shares,
    milestones,
    widest_vote,
    worst_row_says,
)


@cache
def usual_run():
    return margin_run(customers(), DEFAULTS)


def every_stump(X, y):
    cuts = [x > cut for x in X.T for cut in np.unique(x)[:-1]]
    agreement = np.where(cuts, y, -y)
    return np.vstack([agreement, -agreement])


def test_the_margin_zigzags_upwards_long_after_the_best_round():
    run = usual_run()
    seen = milestones(run, 500)
    assert seen.all_right == np.argmax(run.errors["train"] == 0) + 1 == 23
    assert seen.least[[99, 499]] == pytest.approx([0.141, 0.191], abs=0.001)
    assert seen.falls / 500 == pytest.approx(0.45, abs=0.05)
    assert seen.best < 50 and seen.peak > 400
    assert 0.005 < run.errors["fresh"][-1] - run.errors["fresh"].min() < 0.015


@pytest.mark.parametrize("leaves", [2, 8, None])
def test_margins_are_half_the_librarys_decision_function(leaves):
    chosen = replace(DEFAULTS, n_estimators=30, num_leaves=leaves)
    ours = margin_run(customers(), chosen).margins
    assert ours == pytest.approx(library_margins(customers(), chosen) / 2, abs=1e-10)


def test_the_optimum_over_all_stumps():
    y = np.array([1, 1, 1, -1, -1, -1, 1, 1, 1, -1])
    assert widest_margin(every_stump(np.arange(10)[:, None], y))[0] == pytest.approx(1 / 3)
    X, labels = customers().train
    assert widest_margin(every_stump(X, 2 * labels - 1))[0] == pytest.approx(1 / 31)


def test_the_programme_widens_the_margin_with_fewer_trees():
    widest = widest_vote(customers(), usual_run(), 500)
    assert widest.margin > usual_run().margins.min(axis=1).max()
    assert widest.trees_used < 250
    alone = widest_vote(customers(), usual_run(), 1)
    assert alone.fresh_error == pytest.approx(usual_run().errors["fresh"][0])


def test_the_formula_and_the_histogram_match_the_run():
    run = usual_run()
    right, wrong = worst_row_says(run, 100)
    assert (right - wrong) / (right + wrong) == pytest.approx(run.margins[99].min())
    shares = margin_shares(run.margins)
    assert shares.sum(axis=1) == pytest.approx(1)
    assert shares[:, : MARGIN_BINS // 2].sum(axis=1) == pytest.approx(run.errors["train"])


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(1, 8), st.integers(1, 12), st.integers(0, 1000))
def test_margins_ignore_scale_move_slowly_and_stay_under_the_optimum(n_trees, n_rows, seed):
    rng = np.random.default_rng(seed)
    agreement, alphas = rng.choice([-1.0, 1.0], (n_trees, n_rows)), rng.uniform(0.1, 2, n_trees)
    margins = staged_margins(agreement, alphas)
    assert margins == pytest.approx(staged_margins(agreement, 3 * alphas))
    shares = alphas / alphas.cumsum()
    assert np.all(np.abs(np.diff(margins, axis=0)) <= 2 * shares[1:, None] + 1e-9)
    optimum, says = widest_margin(agreement)
    assert says.sum() == pytest.approx(1)
    assert (says @ agreement).min() == pytest.approx(optimum, abs=1e-7)
    assert margins.min(axis=1).max() <= optimum + 1e-7
