"""A fitted tree as plain arrays, the same whichever library grew it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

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

    def walk(self, start: int = 0, max_depth: int | None = None) -> Iterator[tuple[int, int]]:
        """Each node from `start` down, with its depth below it: a parent, its left, its right."""
        waiting = [(start, 0)]
        while waiting:
            node, depth = waiting.pop()
            yield node, depth
            if self.left[node] >= 0 and depth != max_depth:
                waiting += [(int(self.right[node]), depth + 1), (int(self.left[node]), depth + 1)]

    def bounds(self, low: Floats, high: Floats) -> Floats:
        """Each node's part of the box from `low` to `high`, as [node, low or high, column]."""
        bounds = np.tile(np.array([low, high], dtype=float), (len(self.left), 1, 1))
        for node, _ in self.walk():
            left = self.left[node]
            right = self.right[node]
            column = self.column[node]
            if left >= 0:
                edge = np.clip(self.threshold[node], *bounds[node, :, column])
                bounds[left] = bounds[right] = bounds[node]
                bounds[left, 1, column] = bounds[right, 0, column] = edge
        return bounds
