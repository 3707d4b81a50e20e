import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import BaggingRegressor, GradientBoostingRegressor, RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

from ensemble_core.algorithms.isle import grow_trees, plain_weights, row_draws, tree_outputs
from ensemble_core.by_hand.isle import lasso_stage
from ensemble_core.data.datasets import built_in, customers
from ensemble_core.methods import METHODS
from ensemble_core.settings import LASSO_PENALTIES, Settings

DATA = built_in("friedman")
X, y = DATA.train


def without_the_lasso(draws, nu, **shape):
    trees = grow_trees(X, y, draws, nu, **shape)
    return y.mean() + tree_outputs(trees, DATA.test.X) @ plain_weights(len(trees), nu)


def forest_outputs(n_trees, eta):
    return tree_outputs(grow_trees(X, y, row_draws(len(y), n_trees, eta, 0), 0.0, max_depth=3), X)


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
        (np.bincount(rows, minlength=len(y)), tree.random_state)
        for rows, tree in zip(library.estimators_samples_, library.estimators_, strict=True)
    ]
    ours = without_the_lasso(draws, 0.0, max_features=max_features)
    np.testing.assert_allclose(ours, y.mean() + library.predict(DATA.test.X), atol=1e-10)


def test_with_every_row_it_is_gradient_boosting():
    library = GradientBoostingRegressor(n_estimators=50, max_depth=3, random_state=7).fit(X, y)
    ours = without_the_lasso(row_draws(len(y), 50, 1.0, 7), 0.1, max_depth=3)
    np.testing.assert_allclose(ours, library.predict(DATA.test.X), atol=1e-10)


@given(st.integers(2, 300), st.floats(0, 1))
def test_a_draw_holds_its_share_of_the_rows(n_rows, eta):
    counts, _ = next(row_draws(n_rows, 1, eta, 0))
    assert counts.sum() == max(2, round(eta * n_rows))
    assert counts.max() == 1


def test_the_lasso_stage_meets_the_optimality_conditions():
    outputs = forest_outputs(50, 0.2)
    penalties = LASSO_PENALTIES[:0:-1]
    fits = lasso_stage(outputs, y, penalties)
    for penalty, (intercept, weights) in zip(penalties, fits, strict=True):
        residual = y - intercept - outputs @ weights
        pull = outputs.T @ residual / len(y) / y.var()
        kept = weights != 0
        assert np.abs(pull).max() <= 1.05 * penalty
        np.testing.assert_allclose(pull[kept], penalty * np.sign(weights[kept]), rtol=0.05)
    assert not fits[0][1].any()


@pytest.mark.parametrize(("nu", "penalty"), [(0.0, 0.0), (0.1, 0.0), (0.0, 0.01), (0.1, 0.01)])
def test_two_classes_beat_a_single_tree_on_fresh_rows(nu, penalty):
    data = customers()
    model = METHODS["isle"].fit(data, Settings(0.28, 60, nu, 8, penalty), eta=0.2)
    assert np.mean(model.staged(data.fresh.X, [60])[0] == data.fresh.y) > 0.89


def test_copies_of_a_tree_count_once():
    tree = forest_outputs(1, 1.0)
    alone, copied = (lasso_stage(np.tile(tree, n), y, [0.01])[0][1] for n in (1, 20))
    assert copied.tolist() == pytest.approx([alone[0]] + [0] * 19)
    assert np.count_nonzero(copied) == 1
