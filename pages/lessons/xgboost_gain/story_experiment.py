"""The story's small examples: trees on the six customers, and single leaves."""

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.algorithms.losses import LogLoss, log_derivatives, squared_derivatives
from ensemble_core.algorithms.xgboost_gain import (
    Node,
    best_weight,
    grow,
    loss_saved,
    saving_curve,
    split_saving,
)
from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.datasets import Dataset
from ensemble_core.data.six import SIX_X, SIX_Y
from ensemble_core.libraries.xgboost import Dumped, read_xgboost_trees, xgboost_model

START = float(SIX_Y.mean())
RESIDUALS = SIX_Y - START
SIX_G, SIX_H = squared_derivatives(SIX_Y, np.full(len(SIX_Y), START))
THREE_LEAVES = (3.5, 5.5)  # their cuts. The leaves hold three customers, two and one.
INTEREST = 1  # the customers' feature that has the best first split


def six_splits(gamma: float = 0) -> dict[float, float]:
    """The cuts of a tree with no limit and no λ, and the loss that each saves, highest first."""
    root = grow(SIX_X[:, None], SIX_G, SIX_H, len(SIX_X), 0, gamma)
    savings = savings_below(root, np.full(len(SIX_X), True))
    return dict(sorted(savings.items(), key=lambda split: -split[1]))


def savings_below(node: Node, inside: np.ndarray) -> dict[float, float]:
    if node.split is None:
        return {}
    _, cut, left, right = node.split
    L, R = inside & (cut > SIX_X), inside & (cut < SIX_X)
    saving = split_saving(SIX_G[L].sum(), SIX_H[L].sum(), SIX_G[R].sum(), SIX_H[R].sum(), 0)
    return {float(cut): float(saving)} | savings_below(left, L) | savings_below(right, R)


def leaf_of(cuts: Collection[float]) -> Ints:
    """Each customer's leaf, counted from the left."""
    return np.searchsorted(sorted(cuts), SIX_X)


def leaf_sums(cuts: Collection[float]) -> tuple[Floats, Floats]:
    """Each leaf's G and H."""
    G, H = (np.bincount(leaf_of(cuts), each).astype(float) for each in (SIX_G, SIX_H))
    return G, H


def six_outputs(cuts: Collection[float], reg_lambda: float = 0) -> Floats:
    return best_weight(*leaf_sums(cuts), reg_lambda)[leaf_of(cuts)]


def l1_weight(G: Floats, H: Floats, reg_alpha: float) -> Floats:
    """The penalty α|w| first takes α off the size of G, but never beyond 0."""
    return best_weight(np.sign(G) * np.maximum(np.abs(G) - reg_alpha, 0), H, 0)


def one_round(learning_rate: float, reg_lambda: float, **options: Any) -> Any:
    """XGBoost with a single stump, which starts from the six customers' mean and sees them all."""
    options |= {"tree_method": "exact", "base_score": START, "subsample": 1, "colsample_bytree": 1}
    return xgboost_model(0, 1, learning_rate, 2, reg_lambda, 0, **options)


def library_l1_weights(reg_alpha: float) -> Floats:
    """Each of the three leaves is fitted alone, on a feature that offers no split."""
    values = []
    for y in np.split(SIX_Y, np.searchsorted(SIX_X, THREE_LEAVES)):
        X = np.zeros((len(y), 1))
        values.append(one_round(1, 0, reg_alpha=reg_alpha).fit(X, y).predict(X)[0] - START)
    return np.array(values, dtype=float)


def six_dump(learning_rate: float, reg_lambda: float, gamma: float) -> tuple[Dumped, str]:
    """The first stump, as we read it and as the library prints it."""
    model = one_round(learning_rate, reg_lambda, gamma=2 * gamma).fit(SIX_X[:, None], SIX_Y)
    return read_xgboost_trees(model)[0], model.get_booster().get_dump(with_stats=True)[0]


def log_loss_change(y: Ints, w: Floats) -> Floats:
    """For one leaf whose customers are all at p = ½, and each of the values w."""
    return np.sum(LogLoss().value(y, w[:, None]) - LogLoss().value(y, np.zeros(len(y))), axis=1)


class FirstSplit(NamedTuple):
    """Round 1 under log-loss, on the customers' purchase interest."""

    x: Floats
    g: Floats
    h: Floats
    reg_lambda: float

    def curve(self) -> tuple[Floats, Floats]:
        return saving_curve(self.x, self.g, self.h, self.reg_lambda)

    def saved(self, threshold: float) -> dict[str, float]:
        """By each leaf and by the split, rounded so that the printed sum comes out."""
        goes_left = self.x <= threshold
        members = {"left": goes_left, "right": ~goes_left, "parent": goes_left | ~goes_left}
        terms = {
            name: round(
                float(loss_saved(self.g[rows].sum(), self.h[rows].sum(), self.reg_lambda)), 1
            )
            for name, rows in members.items()
        }
        return terms | {"saving": terms["left"] + terms["right"] - terms["parent"]}


def first_split(data: Dataset, reg_lambda: float) -> FirstSplit:
    X, y = data.train
    return FirstSplit(X[:, INTEREST], *log_derivatives(y, np.zeros(len(y))), reg_lambda)
