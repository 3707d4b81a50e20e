"""The best tree of two leaves for weighted rows, found from running sums. Labels are ±1."""

from collections.abc import Callable

import numpy as np

from ensemble_core.arrays import Floats
from ensemble_core.ensembles.tree import Tree

WeakLearner = Callable[[Floats], Tree]  # row weights -> a tree that answers ±1


def stump(column: int, threshold: float, left: float, right: float) -> Tree:
    """Answer `left` if x[column] <= threshold, and `right` otherwise."""
    return Tree(
        column=np.array([column, -1, -1]),
        threshold=np.array([threshold, 0.0, 0.0]),
        left=np.array([1, -1, -1]),
        right=np.array([2, -1, -1]),
        value=np.array([0.0, left, right]),
    )


def gini_stumps(X: Floats, y: Floats) -> WeakLearner:
    """Pick stumps as scikit-learn does, by Gini impurity, but sort the columns only once."""
    columns = X.astype(np.float32).astype(float).T
    order = np.argsort(columns, axis=1, kind="stable")
    ordered = np.take_along_axis(columns, order, axis=1)
    thresholds = (ordered[:, :-1] + ordered[:, 1:]) / 2
    can_cut = ordered[:, :-1] < ordered[:, 1:]

    def fit(weights: Floats) -> Tree:
        mass, vote = weights[order], (weights * y)[order]
        left_mass, left_vote = mass.cumsum(axis=1)[:, :-1], vote.cumsum(axis=1)[:, :-1]
        # Summed from the right, since a subtraction would round tiny weights away.
        right_mass = mass[:, ::-1].cumsum(axis=1)[:, -2::-1]
        right_vote = vote[:, ::-1].cumsum(axis=1)[:, -2::-1]
        # A side's weighted Gini impurity is (mass - vote² / mass) / 2.
        purity = left_vote**2 / left_mass + right_vote**2 / right_mass
        best = np.unravel_index(np.argmax(np.where(can_cut, purity, -1)), purity.shape)
        left, right = (1.0 if side[best] > 0 else -1.0 for side in (left_vote, right_vote))
        return stump(int(best[0]), thresholds[best], left, right)

    return fit


def least_error_stumps(x: Floats, y: Floats) -> WeakLearner:
    """Pick stumps on one column as the textbook does, by weighted error; the first tie wins."""
    values = np.unique(x)
    cuts = (values[:-1] + values[1:]) / 2
    candidates = [stump(0, cut, side, -side) for cut in cuts for side in (1.0, -1.0)]
    is_wrong = np.array([candidate.predict(x[:, None]) != y for candidate in candidates])

    def fit(weights: Floats) -> Tree:
        return candidates[int(np.argmin((is_wrong @ weights).round(12)))]

    return fit
