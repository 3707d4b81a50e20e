"""Two answers to "which columns does the model lean on?"."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.predictors import Fitted
from ensemble_core.ensembles.scores import error_of

SHUFFLES = 3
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
    rng = np.random.default_rng(seed)
    usual = error_of(model.staged(X, rounds), y, data.n_classes)
    width, at_once = X.shape[1], max(CELLS_AT_ONCE // (SHUFFLES * X.size), 1)
    errors = []
    for first in range(0, width, at_once):
        shuffled = np.tile(X, (min(at_once, width - first), SHUFFLES, 1, 1))
        for column, copies in enumerate(shuffled, start=first):
            copies[:, :, column] = rng.permuted(copies[:, :, column], axis=1)
        # One call for many copies and all rounds; the library's function needs a model a round.
        predicted = model.staged(shuffled.reshape(-1, width), rounds)
        predicted = predicted.reshape(len(rounds), -1, SHUFFLES, len(y))
        errors.append(error_of(predicted, y, data.n_classes).mean(axis=2))
    return np.hstack(errors) - usual[:, None]
