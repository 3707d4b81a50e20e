"""The story's small fits: the twelve customers, sales from one feature, and two side topics."""

from typing import NamedTuple

import numpy as np

from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset
from ensemble_core.data.recipes import Rows
from ensemble_core.data.twelve import CORNERS, ON_A_PLANE
from ensemble_core.ensembles.surfaces import TILE_CELLS, Window, window_of
from ensemble_core.libraries.scikit_learn import forest_model, gbdt_model
from ensemble_core.settings import Settings
from pages.lessons.gbdt.experiment import PROBED_BUDGETS, rival_model

WINDOW = Window(*CORNERS)
ON_TWELVE = Settings(n_estimators=8, learning_rate=0.5, num_leaves=2)
ON_ADVERTISING = Settings(n_estimators=50, learning_rate=0.1, num_leaves=2)
ON_CLUSTERS = Settings(n_estimators=50, learning_rate=0.3)
ON_SPENDERS = Settings(learning_rate=0.3, num_leaves=2)
# Whether each has the app and a loyalty card, and what they spend. Nobody has both.
SPENDERS = Rows(np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]), np.array([10.0, 30.0, 40.0]))
HAS_BOTH = np.array([[1.0, 1.0]])


class Chances(NamedTuple):
    """The probability of a response. A row for each round."""

    plane: Floats
    customers: Floats


def twelve_chances() -> Chances:
    model = ON_TWELVE.build(gbdt_model, 2).fit(*ON_A_PLANE)

    def by_round(X: Floats) -> Floats:
        return np.array([both[:, 1] for both in model.staged_predict_proba(X)])

    return Chances(by_round(WINDOW.points(TILE_CELLS)), by_round(ON_A_PLANE.X))


class SalesCurves(NamedTuple):
    spent: Floats  # on advertising, in each training month
    boosted: Floats  # the prediction at each of PROBED_BUDGETS
    line: Floats


def sales_curves(data: Dataset) -> SalesCurves:
    """From advertising alone, so that the picture shows all that the models saw."""
    X = data.train.X[:, [data.columns.index("advertising")]]
    budgets = np.array(PROBED_BUDGETS)[:, None]
    models = ON_ADVERTISING.build(gbdt_model, 0), rival_model("line", ON_ADVERTISING.seed)
    return SalesCurves(X[:, 0], *(each.fit(X, data.train.y).predict(budgets) for each in models))


def cluster_fit(data: Dataset, num_leaves: int) -> tuple[Floats, float]:
    """The probability of class 1 over the plane, and the accuracy on fresh rows."""
    model = ON_CLUSTERS.build(gbdt_model, 2, num_leaves=num_leaves).fit(*data.train)
    plane = model.predict_proba(window_of(data).points(TILE_CELLS))[:, 1]
    return plane, float(model.score(*data.splits["fresh"]))


def spending_with_both(n_estimators: int, seed: int) -> tuple[float, float]:
    """What a forest predicts, and what boosted stumps do."""
    forest = forest_model(0, n_estimators, None, seed).fit(*SPENDERS)
    boosted = ON_SPENDERS.build(gbdt_model, 0, n_estimators=n_estimators, seed=seed).fit(*SPENDERS)
    return float(forest.predict(HAS_BOTH)[0]), float(boosted.predict(HAS_BOTH)[0])
