"""Each column's part in a prediction, for the boosters whose library does not give it.

These are the Shapley values that LightGBM and XGBoost report (Lundberg and others, 2020). A column
that is left out sends a row down both branches, in the shares in which the training rows went.
"""

from collections.abc import Iterator

import numpy as np
from scipy.special import roots_sh_legendre

from ensemble_core.arrays import Floats
from ensemble_core.ensembles.tree import Tree
from ensemble_core.ensembles.tree_sum import TreeSum

# For each column asked on the way to a node: the range that gets there, and its share of the rows.
Way = dict[int, tuple[float, float, float]]


def contributions(model: TreeSum, train: Floats, X: Floats) -> Floats:
    """As [row, score, column], in log-odds for two classes. The last column is the base value."""
    X = X.astype(np.float32)  # as the trees compare
    total = np.zeros((len(X), model.n_classes if model.n_classes > 2 else 1, X.shape[1] + 1))
    total[:, :, -1] = model.start
    for tree in model.trees:
        for leaf, way in ways_to_leaves(tree, train):
            low, high, share = np.reshape(list(way.values()), (-1, 3)).T
            cells = X[:, list(way)]
            value = np.reshape(tree.value[leaf], (-1, 1))
            parts = shapley_parts((low < cells) & (cells <= high), share)
            total[:, :, list(way)] += value * parts[:, None]
            total[:, :, -1:] += value * share.prod()
    return total * (model.log_odds or 1)


def shapley_parts(inside: Floats, share: Floats) -> Floats:
    """What each column adds to a row's chance of reaching one leaf.

    A mean over the orders of the columns is an integral over t, the chance that each of the others
    is known already. Its integrand is a polynomial, so a few points give it exactly.
    """
    t, weights = roots_sh_legendre(len(share) // 2 + 1)
    chances = share + np.multiply.outer(t, inside - share)
    of_the_others = chances.prod(axis=2, keepdims=True) / chances
    return np.asarray((inside - share) * np.tensordot(weights, of_the_others, 1))


def ways_to_leaves(tree: Tree, train: Floats) -> Iterator[tuple[int, Way]]:
    nodes = [node for node, _ in tree.walk()]
    rows = np.bincount(tree.leaf_of(train), minlength=len(tree.left)).clip(min=1e-9)
    for node in reversed(nodes):
        if tree.left[node] >= 0:
            rows[node] = rows[tree.left[node]] + rows[tree.right[node]]
    ways: dict[int, Way] = {0: {}}
    for node in nodes:
        way = ways.pop(node)
        column = int(tree.column[node])
        cut = tree.threshold[node]
        if tree.left[node] < 0:
            yield node, way
            continue
        low, high, share = way.get(column, (-np.inf, np.inf, 1.0))
        for child, ends in ((tree.left[node], (low, cut)), (tree.right[node], (cut, high))):
            ways[child] = way | {column: (*ends, share * rows[child] / rows[node])}
