"""A fitted tree as plain arrays, the same whichever library grew it."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ensemble_core.arrays import Bools, Floats, Ints


@dataclass(frozen=True)
class Tree:
    """One entry a node; node 0 is the root. A row goes left if x[column] <= threshold."""

    column: Ints
    threshold: Floats
    left: Ints  # -1 at a leaf
    right: Ints
    value: Floats  # one number a node, or one for each of three or more classes

    @property
    def is_leaf(self) -> Bools:
        return self.left < 0

    def scaled(self, weight: float | Floats) -> Self:
        return replace(self, value=self.value * weight)

    def leaf_of(self, X: Floats) -> Ints:
        """The leaf that each row reaches, comparing in float32 as scikit-learn does."""
        X = X.astype(np.float32, copy=False)
        node = np.zeros(len(X), dtype=np.intp)
        waiting = [(0, np.arange(len(X)))]
        while waiting:
            at, rows = waiting.pop()
            if self.left[at] < 0:
                node[rows] = at
            else:
                goes_left = X[:, self.column[at]][rows] <= self.threshold[at]
                waiting += [(self.left[at], rows[goes_left]), (self.right[at], rows[~goes_left])]
        return node

    def predict(self, X: Floats) -> Floats:
        return self.value[self.leaf_of(X)]


def read_tree(estimator: Any) -> Tree:
    """A scikit-learn tree. With two classes its value is P(class 1) - P(class 0)."""
    nodes = estimator.tree_
    value = nodes.value[:, 0, :]
    if value.shape[1] <= 2:
        value = value[:, 0] if value.shape[1] == 1 else value[:, 1] - value[:, 0]
    # Copies, because the library's arrays are views that keep the whole model alive.
    arrays = (nodes.feature, nodes.threshold, nodes.children_left, nodes.children_right, value)
    return Tree(*(array.copy() for array in arrays))
