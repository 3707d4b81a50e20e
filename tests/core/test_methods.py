from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.inspection import permutation_importance

from ensemble_core.algorithms import permutation
from ensemble_core.data.datasets import built_in, customers
from ensemble_core.ensembles import importance
from ensemble_core.ensembles.scores import error_of
from ensemble_core.ensembles.trials import try_method
from ensemble_core.libraries import scikit_learn
from ensemble_core.methods import METHODS
from ensemble_core.settings import STEPS, Settings

NESTED = [name for name, method in METHODS.items() if method.nested]


@pytest.mark.parametrize("table_name", ["customers", "sales", "wine"])
@pytest.mark.parametrize("name", NESTED)
def test_the_first_trees_equal_a_fresh_library_fit_of_that_size(name, table_name):
    data = built_in(table_name, 0.2)
    settings = Settings(n_estimators=20, learning_rate=0.3, num_leaves=6, reg_lambda=1.0)
    staged = METHODS[name].fit(data, settings).staged(data.test.X, [1, 7, 20])
    for size, predicted in zip([1, 7, 20], staged, strict=True):
        model = METHODS[name].fit.estimator(data, replace(settings, n_estimators=size))
        np.testing.assert_allclose(
            predicted, model.fit(*data.train).predict(data.test.X), rtol=1e-5
        )


@pytest.mark.parametrize("name", ["tree", "forest", "gbdt", "xgboost", "lightgbm", "isle"])
@pytest.mark.parametrize("leaves", STEPS["num_leaves"][:5])
def test_no_tree_outgrows_num_leaves(name, leaves):
    fitted = METHODS[name].fit(customers(), Settings(n_estimators=5, num_leaves=leaves))
    assert 2 <= max(tree.is_leaf.sum() for tree in fitted.trees) <= leaves


def test_our_forest_is_the_plain_library_forest():
    data = customers()
    ours = (
        Settings(n_estimators=20, num_leaves=6).build(scikit_learn.forest_model, 2).fit(*data.train)
    )
    theirs = RandomForestClassifier(20, max_depth=3, max_leaf_nodes=6, random_state=42)
    expected = theirs.fit(*data.train).predict_proba(data.test.X)
    assert np.array_equal(ours.predict_proba(data.test.X), expected)


def test_permutation_importance_is_the_librarys_within_shuffling_noise():
    data, settings = built_in("sales"), Settings(n_estimators=50, num_leaves=4)
    ours = try_method(data, METHODS["gbdt"].fit, settings).importances[-1]
    model = settings.build(scikit_learn.gbdt_model, 0).fit(*data.train)
    theirs = permutation_importance(
        model, *data.test, scoring="neg_root_mean_squared_error", n_repeats=30, random_state=0
    )
    assert np.all(np.abs(ours - theirs.importances_mean) < 2 * theirs.importances_std + 0.1)


def test_the_batched_permutation_importance_equals_the_plain_one(monkeypatch):
    monkeypatch.setattr(importance, "CELLS_AT_ONCE", 5000)  # several batches
    data = built_in("sales")
    X, y = data.test
    model = METHODS["gbdt"].fit(data, Settings(n_estimators=10, num_leaves=4))

    def error(table):
        return error_of(model.staged(table, [10])[0], y, 0)

    plain = permutation.permutation_importance(
        error, X, np.arange(4), importance.SHUFFLES, np.random.default_rng(1)
    )
    assert importance.shuffled_importances(model, data, [10], 1)[0] == pytest.approx(plain)
