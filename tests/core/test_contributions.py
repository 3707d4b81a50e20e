import numpy as np
import pytest

from ensemble_core.data.datasets import built_in
from ensemble_core.ensembles.contributions import contributions
from ensemble_core.libraries.lightgbm import LightGBMModel, lightgbm_model
from ensemble_core.methods import METHODS
from ensemble_core.settings import Settings
from pages.own_table.contenders import entry

SETTINGS = Settings(n_estimators=6, learning_rate=0.3, num_leaves=12)


@pytest.mark.parametrize("table", ["diabetes", "breast_cancer", "wine"])
def test_on_lightgbms_trees_they_equal_its_own(table):
    data = built_in(table, 0.0, 42)
    model, X = METHODS["lightgbm"].fit(data, SETTINGS), data.train.X
    theirs = LightGBMModel(SETTINGS.build(lightgbm_model, data.n_classes, len(X)).fit(*data.train))
    np.testing.assert_allclose(contributions(model, X, X), theirs.contributions(X), atol=1e-5)


@pytest.mark.parametrize("method", ["gbdt", "adaboost"])
@pytest.mark.parametrize("table", ["breast_cancer", "wine"])
def test_they_add_up_to_the_log_odds(method, table):
    data = built_in(table, 0.1, 42)
    model, X = entry(method, SETTINGS, data.n_classes)[0](data, SETTINGS), data.test.X
    scores, chances = model.contributions(X).sum(axis=2), model.probabilities(X)
    ours = scores[:, -1] - (scores[:, 0] if data.n_classes > 2 else 0)
    np.testing.assert_allclose(ours, np.log(chances[:, -1] / chances[:, 0]), atol=2e-5)
