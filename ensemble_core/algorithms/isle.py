"""Importance sampled learning ensembles (Friedman and Popescu, 2003), written out.

The loss is squared error. Two classes are coded ±1, and the sign is the prediction.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import lasso_path
from sklearn.tree import DecisionTreeRegressor

from ensemble_core.arrays import Floats, Ints
from ensemble_core.ensembles.tree import Tree
from ensemble_core.libraries.scikit_learn import read_tree
from ensemble_core.settings import tree_size


class Draw(NamedTuple):
    """The luck of one round."""

    counts: Ints  # how often each row was drawn
    seed: int | np.random.RandomState  # for the tree's choice of columns


@dataclass(frozen=True)
class Dictionary:
    """The trees that the first stage grew."""

    start: float  # f_0
    trees: list[Tree]
    nu: float

    def outputs(self, X: Floats) -> Floats:
        """T_k(x), with a row for each x and a column for each tree."""
        X = X.astype(np.float32)
        return np.column_stack([tree.predict(X) for tree in self.trees])

    @property
    def plain_weights(self) -> Floats:
        """ν each. With ν = 0 the running model never moves, so the trees are averaged."""
        return np.full(len(self.trees), self.nu or 1 / len(self.trees))

    def predict(self, X: Floats) -> Floats:
        return self.start + self.outputs(X) @ self.plain_weights


def grow_dictionary(
    X: Floats,
    y: Floats,
    draws: Iterable[Draw],
    nu: float,
    num_leaves: int | None,
    max_features: float | str | None = None,
) -> Dictionary:
    """Stage one: fit each tree to the residual on its own draw of rows, then f ← f + ν·tree."""
    X = X.astype(np.float32)
    start = float(np.mean(y))
    running = np.full(len(y), start)
    trees = []
    for draw in draws:
        tree = DecisionTreeRegressor(
            **tree_size(num_leaves), max_features=max_features, random_state=draw.seed
        )
        tree.fit(X, y - running, sample_weight=draw.counts.astype(float), check_input=False)
        running += nu * tree.predict(X, check_input=False)
        trees.append(read_tree(tree))
    return Dictionary(start, trees, nu)


def row_draws(
    n_rows: int, n_trees: int, eta: float, seed: int, replace: bool = False
) -> Iterator[Draw]:
    """For each tree, a share η of the rows: at least two, so that there is something to split."""
    rng = np.random.default_rng(seed)
    column_luck = np.random.RandomState(seed)  # one for all trees, as in gradient boosting
    for _ in range(n_trees):
        rows = rng.choice(n_rows, max(2, round(eta * n_rows)), replace=replace)
        yield Draw(np.bincount(rows, minlength=n_rows), column_luck)


class LassoFit(NamedTuple):
    intercept: float
    weights: Floats  # α_k, mostly zero


def lasso_stage(
    outputs: Floats, y: Floats, penalties: Sequence[float], tolerance: float = 1e-4
) -> list[LassoFit]:
    """Stage two: for each λ > 0, minimise mean((y - α_0 - Σ α_k T_k)²) / 2 + λ Σ|α_k|.

    Errors are measured in standard deviations of y, so λ means the same on any table.
    """
    means, spread = outputs.mean(axis=0), y.std() or 1.0
    scaled = (outputs - means) / spread
    # Copies of a tree could share its weight in any way at all, so only the first takes part.
    distinct = np.sort(np.unique(scaled.round(9), axis=1, return_index=True)[1])
    solved, path, _ = lasso_path(
        scaled[:, distinct],
        (y - y.mean()) / spread,
        alphas=penalties,
        precompute=True,
        tol=tolerance,
        max_iter=100_000,  # trees are so alike that coordinate descent needs many passes
    )
    weights = np.zeros((len(solved), outputs.shape[1]))
    weights[:, distinct] = path.T
    weights_at = dict(zip(solved, weights, strict=True))
    return [LassoFit(float(y.mean() - means @ weights_at[p]), weights_at[p]) for p in penalties]
