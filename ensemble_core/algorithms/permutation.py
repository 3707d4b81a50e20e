"""Permutation importance: how much worse a model gets when one column is shuffled."""

from collections.abc import Callable

import numpy as np


def permutation_importance(
    error: Callable[[np.ndarray], np.ndarray],
    X: np.ndarray,
    groups: np.ndarray,
    shuffles: int,
    rng: np.random.Generator,
    at_once: int = 1,
) -> np.ndarray:
    """The mean rise in error for each group of columns. A group's columns are shuffled together.

    `error` takes a stack of tables and gives one error for each, along its last axis.
    """
    names, errors = np.unique(groups), []
    for first in range(0, len(names), at_once):
        copies = []
        for group in names[first : first + at_once]:
            orders = rng.permuted(np.tile(np.arange(len(X)), (shuffles, 1)), axis=1)
            copies.append(np.where(groups == group, X[orders], X))
        errors.append(error(np.concatenate(copies)))
    shuffled = np.concatenate(errors, axis=-1)
    return shuffled.reshape(*shuffled.shape[:-1], -1, shuffles).mean(axis=-1) - error(X[None])
