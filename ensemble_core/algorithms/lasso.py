"""The lasso (Tibshirani, 1996): least squares with a penalty that holds most weights at zero."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from sklearn.linear_model import lasso_path


def lasso(
    columns: np.ndarray, y: np.ndarray, penalties: Iterable[float], solve: Callable[..., np.ndarray]
) -> Iterator[tuple[float, np.ndarray]]:
    """α_0 and α for each λ, largest first: minimise mean((y - α_0 - columns·α)²) / 2 + λ Σ|α_k|.

    y is measured in standard deviations, so λ means the same on any table.
    `solve` is one of the two functions below.
    """
    means, spread = columns.mean(axis=0), y.std() or 1.0
    centred, target = np.asfortranarray(columns - means), (y - y.mean()) / spread
    weights = np.zeros(len(means))
    for penalty in penalties:
        weights = solve(centred, target, penalty, weights)  # starting from the last answer
        yield float(y.mean() - spread * means @ weights), spread * weights


def descend(
    X: np.ndarray, y: np.ndarray, penalty: float, start: np.ndarray, **stopping: float
) -> np.ndarray:
    """scikit-learn's coordinate descent: improve one weight at a time, until none moves."""
    X = np.asfortranarray(X)
    sums = {"precompute": X.T @ X, "Xy": y @ X, "check_input": False}
    _, weights, _ = lasso_path(X, y, alphas=[penalty], coef_init=start, **sums, **stopping)
    return np.asarray(weights[:, 0])


def descend_on_few(X: np.ndarray, y: np.ndarray, penalty: float, start: np.ndarray) -> np.ndarray:
    """A weight stays at zero unless its column's covariance with the residual passes λ.

    So among many columns, only those few need to take part.
    """
    weights, few, is_solved = start.copy(), start != 0, False
    while True:
        pull = np.abs((y - X[:, few] @ weights[few]) @ X) / len(y)
        joining = (pull > penalty * (1 + 1e-9)) & ~few
        if not joining.any() and (is_solved or not few.any()):
            return np.where(np.abs(weights) > 1e-9, weights, 0.0)
        few |= joining
        # Columns that overlap need many passes.
        weights[few] = descend(X[:, few], y, penalty, weights[few], max_iter=1_000_000)
        is_solved = True
