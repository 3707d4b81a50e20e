"""Two answers to "which columns does the model lean on?"."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from ensemble_core.algorithms.permutation import shuffled_tables
from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.predictors import Fitted
from ensemble_core.ensembles.scores import error_of

SHUFFLES = 3
MANY_COLUMNS = 50  # with more columns, each is shuffled once
MOST_PREDICTIONS = 50_000  # test rows × columns × scores; beyond it, some rows stand for all
CELLS_AT_ONCE = 4_000_000  # of shuffled copies, which grow with the square of a table's width


def as_shares(amounts: Floats) -> Floats:
    """Scaled to add up to 1, unless all are zero."""
    return amounts / (amounts.sum() or 1)


def shuffled_importances(model: Fitted, data: Dataset, rounds: Sequence[int], seed: int) -> Floats:
    """Permutation importance: the rise in test error when one column is shuffled."""
    X, y = data.test
    rng = np.random.default_rng(seed)
    scores = data.n_classes if data.n_classes > 2 else 1
    enough = MOST_PREDICTIONS // (X.shape[1] * scores)
    shuffles = SHUFFLES if X.shape[1] <= MANY_COLUMNS and scores * len(X) <= enough else 1
    if len(X) > enough:
        rows = rng.choice(len(X), enough, replace=False)
        X = X[rows]
        y = y[rows]

    def errors(tables: Floats) -> Floats:
        predicted = model.staged(tables.reshape(-1, X.shape[1]), rounds)
        return error_of(predicted.reshape(len(rounds), -1, len(y)), y, data.n_classes)

    # Many copies go to the model in one call, which answers for all the rounds at once.
    cells = len(X) * max(X.shape[1], model.n_rounds * scores)  # a leaf for each row and tree
    at_once = max(CELLS_AT_ONCE // cells, 1)
    tables = shuffled_tables(X, np.arange(X.shape[1]), shuffles, rng)
    batches = []
    while batch := list(islice(tables, at_once)):
        batches.append(errors(np.array(batch)))
    return np.hstack(batches).reshape(len(rounds), -1, shuffles).mean(axis=2) - errors(X)
