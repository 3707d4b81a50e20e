"""Two answers to "which columns does the model lean on?"."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ensemble_core.algorithms.permutation import permutation_importance
from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.predictors import Fitted
from ensemble_core.ensembles.scores import error_of

SHUFFLES, MANY_COLUMNS = 3, 50  # with more columns, each is shuffled once
MOST_PREDICTIONS = 50_000  # test rows × columns × scores; beyond it, some rows stand for all
CELLS_AT_ONCE = 4_000_000  # of shuffled copies, which grow with the square of a table's width


def as_shares(amounts: Floats) -> Floats:
    """Scaled to add up to 1, unless all are zero."""
    return amounts / (amounts.sum() or 1)


def impurity_shares(estimator: Any) -> Floats:
    """Each column's share of the impurity that one scikit-learn tree's splits removed."""
    nodes = estimator.tree_
    mass = nodes.weighted_n_node_samples * nodes.impurity
    splits = nodes.children_left >= 0
    removed = mass[splits] - mass[nodes.children_left[splits]] - mass[nodes.children_right[splits]]
    return as_shares(np.bincount(nodes.feature[splits], removed, minlength=nodes.n_features) * 1.0)


def shuffled_importances(model: Fitted, data: Dataset, rounds: Sequence[int], seed: int) -> Floats:
    """Permutation importance: the rise in test error when one column is shuffled."""
    (X, y), rng = data.test, np.random.default_rng(seed)
    scores = data.n_classes if data.n_classes > 2 else 1
    enough = MOST_PREDICTIONS // (X.shape[1] * scores)
    shuffles = SHUFFLES if X.shape[1] <= MANY_COLUMNS and scores * len(X) <= enough else 1
    if len(X) > enough:
        rows = rng.choice(len(X), enough, replace=False)
        X, y = X[rows], y[rows]

    def errors(tables: Floats) -> Floats:
        # One call for many copies and all rounds; the library's function needs a model a round.
        predicted = model.staged(tables.reshape(-1, X.shape[1]), rounds)
        return error_of(predicted.reshape(len(rounds), -1, len(y)), y, data.n_classes)

    cells = len(X) * max(X.shape[1], model.n_rounds * scores)  # a leaf for each row and tree
    at_once = max(CELLS_AT_ONCE // (shuffles * cells), 1)
    return permutation_importance(errors, X, np.arange(X.shape[1]), shuffles, rng, at_once)
