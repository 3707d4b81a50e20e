"""Permutation importance: how much worse a model gets when one column is shuffled."""

from collections.abc import Callable, Iterator

import numpy as np


def permutation_importance(
    error: Callable[[np.ndarray], float],
    X: np.ndarray,
    groups: np.ndarray,
    shuffles: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """For each group of columns, the mean rise in the model's error when the group is shuffled."""
    errors = [error(table) for table in shuffled_tables(X, groups, shuffles, rng)]
    return np.reshape(errors, (-1, shuffles)).mean(axis=1) - error(X)


def shuffled_tables(
    X: np.ndarray, groups: np.ndarray, shuffles: int, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    """Copies of X, so many for each group. `groups` gives the group of each column."""
    for group in np.unique(groups):
        for _ in range(shuffles):
            yield np.where(groups == group, X[rng.permutation(len(X))], X)
