from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score

from pages.lessons.sparsity.experiment import (
    BATCHES,
    COMPARED_PENALTY,
    DEFAULTS,
    N_COLUMNS,
    N_ROWS,
    PENALTY_GRID,
    batch_scores,
    boosted,
    boosting_path,
    boosting_scores,
    by_case,
    contest,
    library_coefficients,
    set_by_hand,
    tuned,
    validation_errors,
    wide_table,
)


@cache
def medians(n_true, noise):
    batches = [batch_scores(n_true, noise, 42, batch, "test") for batch in range(BATCHES)]
    return np.median(by_case(*batches)[0], axis=0)


@pytest.mark.parametrize(
    ("n_true", "noise", "lasso", "ridge"),
    [
        (10, 0.1, 0.79, 0.15),
        (10, 0.3, 0.60, 0.12),
        (10, 0.5, 0.48, 0.11),
        (30, 0.1, 0.33, 0.15),
        (30, 0.3, 0.22, 0.12),
        (30, 0.5, 0.16, 0.10),
        (300, 0.1, 0.02, 0.15),
        (300, 0.3, 0.01, 0.12),
        (300, 0.5, 0.01, 0.11),
    ],
)
def test_the_medians_are_the_reference_values(n_true, noise, lasso, ridge):
    ours = medians(n_true, noise)
    assert ours[0] == pytest.approx(lasso, abs=0.15)
    assert ours[1] == pytest.approx(ridge, abs=0.025)


@pytest.mark.parametrize("n_true", [3, 300])
def test_without_noise_ridge_recovers_rows_over_columns(n_true):
    assert medians(n_true, 0.0)[1] == pytest.approx(N_ROWS / N_COLUMNS, abs=0.025)


def test_the_lasso_wins_a_sparse_truth_by_far_more_than_it_loses_a_dense_one():
    sparse, dense = medians(3, 0.0), medians(300, 0.0)
    assert sparse[0] - sparse[1] > 3 * (dense[1] - dense[0]) > 0


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(1, N_COLUMNS), st.sampled_from([0.0, 0.1, 4.0]), st.integers(0, 9999))
def test_both_fits_are_optimal_at_every_penalty(n_true, noise, seed):
    table = wide_table(n_true, noise, seed)
    lasso, ridge = fitted = contest(table).coefficients
    lasso_pull, ridge_pull = (table.y - fitted @ table.X.T) @ table.X / N_ROWS
    penalties = np.array(PENALTY_GRID)[:, None]
    np.testing.assert_allclose(ridge_pull, 2 * penalties * ridge, atol=1e-9)
    assert (np.abs(lasso_pull) <= penalties + 1e-6).all()
    np.testing.assert_allclose(lasso_pull * np.abs(lasso), penalties * lasso, atol=1e-6)
    assert np.count_nonzero(lasso, axis=1).max() <= N_ROWS


def test_both_fits_equal_the_librarys():
    table = wide_table(10, 0.1, 42)
    ours = set_by_hand(contest(table), COMPARED_PENALTY).coefficients
    np.testing.assert_allclose(ours, library_coefficients(table), atol=1e-7)


def test_the_score_gives_the_error_on_fresh_rows():
    table, random = wide_table(10, 0.3, 42), np.random.default_rng(0)
    outcome = tuned(table, contest(table), "test")
    X = random.normal(size=(10_000, N_COLUMNS))
    y = X @ table.truth + np.sqrt(0.3) * random.normal(size=len(X))
    errors = ((outcome.coefficients @ X.T - y) ** 2).mean(axis=1)
    np.testing.assert_allclose(errors, 0.3 + 1 - outcome.recovered, rtol=0.05)


def test_cross_validation_equals_the_librarys_and_never_sees_the_truth():
    table = wide_table(10, 0.1, 42)
    model = Ridge(alpha=2 * 40 * 1.0, fit_intercept=False)  # a fold trains on 40 rows
    theirs = -cross_val_score(model, table.X, table.y, scoring="neg_mean_squared_error").mean()
    assert validation_errors(table)[1, PENALTY_GRID.index(1.0)] == pytest.approx(theirs)
    other = table._replace(truth=-table.truth)
    chosen = [tuned(each, contest(each), "cv").penalties.tolist() for each in (table, other)]
    assert chosen[0] == chosen[1]


def scores_of_all_three(n_true, noise, tuning):
    """On 60 tables."""
    cases = [(n_true, noise, seed, b, tuning) for seed in range(3) for b in range(BATCHES)]
    walk = DEFAULTS.learning_rate, DEFAULTS.n_estimators
    return np.vstack([np.hstack([batch_scores(*c), boosting_scores(*c, *walk)]) for c in cases]).T


@pytest.mark.parametrize(
    ("n_true", "noise", "tuning"), [(3, 0.5, "test"), (10, 0.1, "test"), (10, 0.1, "cv")]
)
def test_on_a_sparse_truth_boosting_behaves_like_the_lasso(n_true, noise, tuning):
    lasso, ridge, boosting = scores_of_all_three(n_true, noise, tuning)
    assert np.median(np.abs(boosting - lasso)) < 0.05 and np.corrcoef(boosting, lasso)[0, 1] > 0.8
    assert np.median(boosting - ridge) > 0.45 and np.mean(boosting > ridge) > 0.9


def test_on_a_dense_truth_boosting_loses_with_the_lasso():
    lasso, ridge, boosting = scores_of_all_three(N_COLUMNS, 0.1, "test")
    assert np.median(np.abs(boosting - lasso)) < 0.02 and np.mean(boosting < ridge) > 0.9


@pytest.mark.parametrize("step", [0.01, 0.3])
def test_each_boosting_step_lowers_the_training_error_and_the_limit_only_cuts_the_path(step):
    X, y, _ = wide_table(10, 0.1, 42)
    path = boosting_path(X, y, step, 1000)
    assert (np.diff(((path @ X.T - y) ** 2).sum(axis=1)) < 0).all()
    np.testing.assert_array_equal(boosting_path(X, y, step, 3), path[:4])


def test_cross_validation_stops_boosting_without_seeing_the_truth():
    table = wide_table(10, 2.0, 42)
    other = table._replace(truth=-table.truth)
    stop, same = (boosted(each, 0.01, 500, "cv").steps for each in (table, other))
    assert stop == same < boosted(table, 0.01, 500, "hand").steps
