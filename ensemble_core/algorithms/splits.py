"""How a decision tree chooses a cut (CART, with Gini impurity). Labels are 0 and 1."""

from typing import NamedTuple

import numpy as np


class Cut(NamedTuple):
    column: int
    threshold: float  # rows at or below it go left
    impurity: float


def best_cut(X: np.ndarray, y: np.ndarray) -> Cut:
    """Try every threshold of every column, and keep the one that leaves the least impurity."""
    cuts = []
    for column in range(X.shape[1]):
        for threshold, impurity in zip(*every_cut(X[:, column], y), strict=True):
            cuts.append(Cut(column, float(threshold), float(impurity)))
    return min(cuts, key=lambda cut: cut.impurity)


def every_cut(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each threshold halfway between two neighbouring values, and the impurity that it leaves."""
    values = np.unique(x)
    thresholds = (values[:-1] + values[1:]) / 2
    goes_left = x <= thresholds[:, None]  # [threshold, row]
    classes = np.eye(2)[y]  # [row, class]: summed over a group, it counts each class
    return thresholds, cut_impurity(goes_left @ classes, ~goes_left @ classes)


def cut_impurity(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """I_cut = (m_L I_L + m_R I_R) / m, from each side's counts of class 0 and class 1."""
    m_left = left.sum(axis=-1)
    m_right = right.sum(axis=-1)
    return (m_left * gini(left) + m_right * gini(right)) / (m_left + m_right)


def gini(counts: np.ndarray) -> np.ndarray:
    """I = 2p(1 - p), where p is the share of class 1. An empty group has no impurity."""
    p = counts[..., 1] / np.maximum(counts.sum(axis=-1), 1)
    return 2 * p * (1 - p)
