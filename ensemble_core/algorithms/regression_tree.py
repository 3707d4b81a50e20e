"""A regression tree (CART): a leaf predicts its mean, and a cut leaves the least squared error."""

from typing import NamedTuple

import numpy as np


class Node(NamedTuple):
    mean: float
    split: tuple[int, float, "Node", "Node"] | None = None  # None at a leaf

    def predict(self, X: np.ndarray) -> np.ndarray:
        if self.split is None:
            return np.full(len(X), self.mean)
        column, threshold, left, right = self.split
        return np.where(X[:, column] <= threshold, left.predict(X), right.predict(X))


def grow(X: np.ndarray, y: np.ndarray, depth: int) -> Node:
    """Make the best cut, and then do the same inside each side."""
    cut = best_cut(X, y) if depth > 0 and y.min() < y.max() else None
    if cut is None:
        return Node(float(y.mean()))
    column, threshold = cut
    sides = X[:, column] <= threshold, X[:, column] > threshold
    left, right = (grow(X[side], y[side], depth - 1) for side in sides)
    return Node(float(y.mean()), (column, threshold, left, right))


def best_cut(X: np.ndarray, y: np.ndarray) -> tuple[int, float] | None:
    """The column and threshold that leave the least error. None if all the rows are alike."""
    cuts = [(j, float(threshold)) for j in range(X.shape[1]) for threshold in thresholds(X[:, j])]
    return min(cuts, key=lambda cut: cut_error(X[:, cut[0]], y, cut[1]), default=None)


def thresholds(x: np.ndarray) -> np.ndarray:
    """Halfway between each two neighbouring values."""
    values = np.unique(x)
    return (values[:-1] + values[1:]) / 2


def cut_error(x: np.ndarray, y: np.ndarray, threshold: float) -> float:
    """The two sides' squared errors, added."""
    return squared_error(y[x <= threshold]) + squared_error(y[x > threshold])


def squared_error(y: np.ndarray) -> float:
    """Σ (y - mean)²."""
    return float(np.sum((y - y.mean()) ** 2))
