"""Two quicker ways to the weights that the lasso's `descend` finds."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.lasso import descend


def descend_on_sums(
    X: np.ndarray, y: np.ndarray, penalty: float, start: np.ndarray, **options: Any
) -> np.ndarray:
    """Given the columns' products with each other and with y, a pass need not visit the rows."""
    X = np.asfortranarray(X)
    return descend(X, y, penalty, start, precompute=X.T @ X, Xy=y @ X, check_input=False, **options)


def descend_on_few(X: np.ndarray, y: np.ndarray, penalty: float, start: np.ndarray) -> np.ndarray:
    """A weight stays at zero unless its column's covariance with the residual passes λ.

    So among many columns, only those few need to take part.
    """
    weights = start.copy()
    few = start != 0
    is_solved = False
    while True:
        covariances = np.abs((y - X[:, few] @ weights[few]) @ X) / len(y)
        joining = (covariances > penalty * (1 + 1e-9)) & ~few
        if not joining.any() and (is_solved or not few.any()):
            return np.where(np.abs(weights) > 1e-9, weights, 0.0)
        few |= joining
        # Columns that overlap need many passes.
        weights[few] = descend_on_sums(X[:, few], y, penalty, weights[few], max_iter=1_000_000)
        is_solved = True
