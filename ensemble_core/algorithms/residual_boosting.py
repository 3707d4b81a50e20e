"""GBDT under squared loss: each tree is fitted to what the trees before it left unexplained."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np


def boost_residuals(
    X: np.ndarray, y: np.ndarray, fit_tree: Callable[..., Any], n: int, rate: float
) -> Iterator[tuple[Any, np.ndarray]]:
    """For each of n rounds, its tree and the predictions f after it."""
    f = np.full(len(y), y.mean())
    for _ in range(n):
        residuals = y - f
        tree = fit_tree(X, residuals)
        f = f + rate * tree.predict(X)
        yield tree, f
