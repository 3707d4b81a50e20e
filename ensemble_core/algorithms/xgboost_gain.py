"""XGBoost's exact greedy method (Chen and Guestrin, 2016). `gamma` is the paper's γ.

A loss is a function of the labels y and the scores f. It gives each row's slope g and curvature h.
G and H are their sums over a leaf: numbers, or arrays with an entry for each leaf.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np


class Node(NamedTuple):
    weight: float
    split: tuple[int, float, "Node", "Node"] | None = None  # None at a leaf

    def predict(self, X: np.ndarray) -> np.ndarray:
        if self.split is None:
            return np.full(len(X), self.weight)
        column, threshold, left, right = self.split
        return np.where(X[:, column] < threshold, left.predict(X), right.predict(X))


def boost(
    X: np.ndarray, y: np.ndarray, loss: Callable[..., Any], f: Any, n: int, rate: float, **tree: Any
) -> Iterator[tuple[Node, np.ndarray, np.ndarray]]:
    """From the scores f, n times: grow a tree on g and h, and add a part of it."""
    for _ in range(n):
        g, h = loss(y, f)
        root = grow(X, g, h, **tree)
        f = f + rate * root.predict(X)
        yield root, g, h


def grow(
    X: np.ndarray, g: np.ndarray, h: np.ndarray, depth: int, reg_lambda: float, gamma: float
) -> Node:
    """Split where most is saved. On the way back up, undo the splits that do not pay γ."""
    leaf = Node(best_weight(g.sum(), h.sum(), reg_lambda))
    saving = 0.0
    for j in range(X.shape[1] if depth else 0):
        cuts, savings = saving_curve(X[:, j], g, h, reg_lambda)
        if (most := savings.max(initial=0)) > saving + 1e-9:  # any closer is a tie
            saving = most
            column = j
            cut = cuts[savings >= most - 1e-9][-1]
    if not saving:
        return leaf
    sides = X[:, column] < cut, X[:, column] >= cut
    left, right = (grow(X[s], g[s], h[s], depth - 1, reg_lambda, gamma) for s in sides)
    is_kept = saving >= gamma or left.split or right.split  # a good child rescues its parent
    return Node(leaf.weight, (column, cut, left, right)) if is_kept else leaf


def saving_curve(x: np.ndarray, g: np.ndarray, h: np.ndarray, reg_lambda: float) -> tuple[Any, Any]:
    """Every threshold between two neighbouring values of x, and what a split there saves."""
    order = np.argsort(x)
    x, g, h = x[order], g[order], h[order]
    left = np.cumsum(g)[:-1], np.cumsum(h)[:-1]
    right = np.cumsum(g[::-1])[-2::-1], np.cumsum(h[::-1])[-2::-1]
    differs = x[:-1] < x[1:]
    return ((x[:-1] + x[1:]) / 2)[differs], split_saving(*left, *right, reg_lambda)[differs]


def split_saving(G_L: Any, H_L: Any, G_R: Any, H_R: Any, reg_lambda: float) -> Any:
    """The paper's gain is this less γ. The library's gain is twice this."""
    children = loss_saved(G_L, H_L, reg_lambda) + loss_saved(G_R, H_R, reg_lambda)
    return children - loss_saved(G_L + G_R, H_L + H_R, reg_lambda)


def best_weight(G: Any, H: Any, reg_lambda: float) -> Any:
    """w* = -G / (H + λ), the bottom of the parabola G w + (H + λ) w² / 2. An empty leaf gets 0."""
    return -G / np.maximum(H + reg_lambda, 1e-16)


def loss_saved(G: Any, H: Any, reg_lambda: float) -> Any:
    """How deep that parabola is: G² / (H + λ) / 2."""
    return -G * best_weight(G, H, reg_lambda) / 2
