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
CELLS_AT_ONCE = 2_000_000  # of shuffled copies, which grow with the square of a table's width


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
    X, y = data.test

    def errors(tables: Floats) -> Floats:
        # One call for many copies and all rounds; the library's function needs a model a round.
        predicted = model.staged(tables.reshape(-1, X.shape[1]), rounds)
        return error_of(predicted.reshape(len(rounds), -1, len(y)), y, data.n_classes)

    shuffles = SHUFFLES if X.shape[1] <= MANY_COLUMNS else 1
    at_once, rng = max(CELLS_AT_ONCE // (shuffles * X.size), 1), np.random.default_rng(seed)
    return permutation_importance(errors, X, np.arange(X.shape[1]), shuffles, rng, at_once)
