"""What the story adds to the lab's experiment: a small truth, more rows, and a few repeats."""

import numpy as np

from ensemble_core.arrays import Floats
from pages.lessons.sparsity.experiment import N_COLUMNS, WideTable, batch_scores, lone_slopes

FEW_COLUMNS = 30
STORY_BATCHES = 2  # half the lab's tables, so that a step opens at once


def small_truth(n_true: int, seed: int) -> Floats:
    """One signal, shared out among so many columns. A larger count keeps the earlier columns."""
    rng = np.random.default_rng(seed)
    truth = rng.uniform(0.6, 1.4, FEW_COLUMNS) * rng.choice([-1, 1], FEW_COLUMNS)
    truth[rng.permutation(FEW_COLUMNS)[n_true:]] = 0
    return np.asarray(truth / np.linalg.norm(truth))


def slopes_with_rows(table: WideTable, rows: int, noise: float, seed: int) -> Floats:
    """Each column's lone slope, once the table is extended to so many rows."""
    drawn = np.random.default_rng([seed, rows]).normal(size=(rows - len(table.y), N_COLUMNS + 1))
    X, luck = drawn[:, :-1], drawn[:, -1]
    y = X @ table.truth + np.sqrt(noise) * luck
    return lone_slopes(table._replace(X=np.vstack([table.X, X]), y=np.concatenate([table.y, y])))


def repeated_scores(n_true: int, noise: float, seed: int) -> Floats:
    """The signal recovered, each at its best λ: repeat × contender."""
    return np.vstack([batch_scores(n_true, noise, seed, b, "test") for b in range(STORY_BATCHES)])
