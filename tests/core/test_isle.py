import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import BaggingRegressor, GradientBoostingRegressor, RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

from ensemble_core.algorithms.isle import Draw, grow_dictionary, lasso_stage, row_draws
from ensemble_core.data.datasets import customers, friedman
from ensemble_core.methods import fit_isle
from ensemble_core.settings import LASSO_PENALTIES, Settings

DATA = friedman()
X, y = DATA.train


@pytest.mark.parametrize(
    ("library", "max_features"),
    [
        (BaggingRegressor(DecisionTreeRegressor(), 20, random_state=0), None),
        (BaggingRegressor(n_estimators=20, max_samples=0.5, bootstrap=False, random_state=0), None),
        (RandomForestRegressor(20, max_features="sqrt", random_state=0), "sqrt"),
    ],
)
def test_with_no_memory_it_is_bagging_or_a_forest(library, max_features):
    library.fit(X, y - y.mean())
    draws = [
        Draw(np.bincount(rows, minlength=len(y)), tree.random_state)
        for rows, tree in zip(library.estimators_samples_, library.estimators_, strict=True)
    ]
    ours = grow_dictionary(X, y, draws, 0.0, None, max_features).predict(DATA.test.X)
    np.testing.assert_allclose(ours, y.mean() + library.predict(DATA.test.X), atol=1e-10)


def test_with_every_row_it_is_gradient_boosting():
    library = GradientBoostingRegressor(n_estimators=50, max_depth=3, random_state=7).fit(X, y)
    ours = grow_dictionary(X, y, row_draws(len(y), 50, 1.0, 7), 0.1, 8)
    np.testing.assert_allclose(ours.predict(DATA.test.X), library.predict(DATA.test.X), atol=1e-10)


@given(st.integers(2, 300), st.floats(0, 1), st.booleans())
def test_a_draw_holds_its_share_of_the_rows(n_rows, eta, replace):
    counts = next(row_draws(n_rows, 1, eta, 0, replace)).counts
    assert counts.sum() == max(2, round(eta * n_rows))
    assert replace or counts.max() == 1


def test_the_lasso_stage_meets_the_optimality_conditions():
    outputs = grow_dictionary(X, y, row_draws(len(y), 100, 0.2, 0), 0.0, 6).outputs(X)
    penalties = LASSO_PENALTIES[1:]
    fits = lasso_stage(outputs, y, penalties)
    for penalty, fit in zip(penalties, fits, strict=True):
        residual = y - fit.intercept - outputs @ fit.weights
        pull = outputs.T @ residual / len(y) / y.var()
        kept = fit.weights != 0
        assert np.abs(pull).max() <= 1.05 * penalty
        np.testing.assert_allclose(pull[kept], penalty * np.sign(fit.weights[kept]), rtol=0.05)
    assert not fits[-1].weights.any()


def test_the_lasso_improves_a_shallow_forest_with_under_half_of_its_trees():
    # The reference figures come from all 500 rows, with half of the columns at each split.
    X, y = (np.concatenate(parts) for parts in zip(DATA.train, DATA.test, strict=True))
    grown = grow_dictionary(X, y, row_draws(len(y), 200, 0.2, 42), 0.0, 6, max_features=0.5)
    (fit,) = lasso_stage(grown.outputs(X), y, [0.01])
    fresh_X, fresh_y = DATA.fresh
    before = np.sqrt(np.mean((grown.predict(fresh_X) - fresh_y) ** 2))
    after = np.sqrt(np.mean((fit.intercept + grown.outputs(fresh_X) @ fit.weights - fresh_y) ** 2))
    assert (before, after) == pytest.approx((3.0, 1.9), abs=0.2)
    assert np.count_nonzero(fit.weights) < 100


@pytest.mark.parametrize(("nu", "penalty"), [(0.0, 0.0), (0.1, 0.0), (0.0, 0.01), (0.1, 0.01)])
def test_two_classes_beat_a_single_tree_on_fresh_rows(nu, penalty):
    data = customers()
    model = fit_isle(data, Settings(learning_rate=nu, num_leaves=8, reg_lambda=penalty), eta=0.2)
    assert np.mean(model.staged(data.fresh.X, [120])[0] == data.fresh.y) > 0.89


def test_copies_of_a_tree_count_once():
    tree = grow_dictionary(X, y, row_draws(len(y), 1, 1.0, 0), 0.0, 6).outputs(X)
    (alone,), (copied,) = (lasso_stage(np.tile(tree, n), y, [0.01]) for n in (1, 20))
    assert copied.weights.tolist() == pytest.approx([alone.weights[0]] + [0] * 19)
    assert np.count_nonzero(copied.weights) == 1
