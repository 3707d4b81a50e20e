"""One decision tree: a cut by hand, growth leaf by leaf, a second sample, and a regression cut."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ensemble_core.algorithms import regression_tree
from ensemble_core.algorithms.splits import Cut, best_cut, cut_impurity, gini
from ensemble_core.arrays import Floats, Ints, Targets
from ensemble_core.data.datasets import Dataset
from ensemble_core.data.six import SIX_X, SIX_Y
from ensemble_core.ensembles.scores import written_scores
from ensemble_core.ensembles.surfaces import Window
from ensemble_core.ensembles.tree import Tree
from ensemble_core.libraries.readers import read_tree
from ensemble_core.settings import Settings

DEFAULTS = Settings(n_estimators=1, num_leaves=4)
LEAF_STEPS = (2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32, None)
SAMPLE_STEPS = (1, 2, 3, 5, 7, 11, 15, 20)
THRESHOLDS = tuple(
    tuple(step / 20 for step in steps) for steps in (range(-30, 51), range(-20, 31))
)  # that the learner may choose, for each column


def searched_cut(data: Dataset) -> Cut:
    """The best of all cuts, on the single-precision values that scikit-learn sees."""
    return best_cut(data.train.X.astype(np.float32).astype(float), data.train.y)


@dataclass(frozen=True)
class CountedTree:
    """A tree whose nodes are numbered in the order in which they grew."""

    tree: Tree
    counts: Ints  # the training rows of each class in each node

    @property
    def n_leaves(self) -> int:
        return int(self.tree.is_leaf.sum())

    @property
    def answers(self) -> Ints:
        return self.counts.argmax(axis=1)

    @property
    def first_cut(self) -> Cut:
        impurity = float(cut_impurity(self.counts[1], self.counts[2]))
        return Cut(int(self.tree.column[0]), float(self.tree.threshold[0]), impurity)

    def predict(self, X: Floats) -> Targets:
        return self.answers[self.tree.leaf_of(X)]

    def regions(self, window: Window) -> tuple[Floats, Ints]:
        """Each leaf's rectangle, and its answer."""
        leaves = self.tree.is_leaf
        return self.tree.bounds(window.low, window.high)[leaves], self.answers[leaves]

    def at_size(self, n_leaves: int | None) -> "CountedTree":
        """The tree as it was when it had so many leaves. Each cut added two nodes."""
        tree = self.tree
        kept = 2 * (n_leaves or self.n_leaves) - 1
        left, right = (np.where(side < kept, side, -1)[:kept] for side in (tree.left, tree.right))
        younger = Tree(tree.column[:kept], tree.threshold[:kept], left, right, tree.value[:kept])
        return replace(self, tree=younger, counts=self.counts[:kept])


def cut_by_hand(data: Dataset, column: int, threshold: float) -> CountedTree:
    X, y = data.train
    goes_left = X[:, column].astype(np.float32) <= np.float64(threshold)
    counts = np.array([np.bincount(part, minlength=2) for part in (y, y[goes_left], y[~goes_left])])
    tree = Tree(
        column=np.array([column, -1, -1]),
        threshold=np.array([threshold, 0, 0]),
        left=np.array([1, -1, -1]),
        right=np.array([2, -1, -1]),
        value=(counts[:, 1] - counts[:, 0]) / np.maximum(counts.sum(axis=1), 1),
    )
    return CountedTree(tree, counts)


def impurities_on_slider(data: Dataset, column: int) -> dict[float, str]:
    """As the page prints them."""
    cuts = {step: cut_by_hand(data, column, step).first_cut for step in THRESHOLDS[column]}
    return {step: f"{cut.impurity:.3f}" for step, cut in cuts.items()}


def best_on_slider(data: Dataset) -> Cut:
    """The best of the cuts that the learner can choose."""
    cuts = [
        cut_by_hand(data, column, threshold).first_cut
        for column, thresholds in enumerate(THRESHOLDS)
        for threshold in thresholds
    ]
    return min(cuts, key=lambda cut: cut.impurity)


def best_first_tree(n_rows: int, num_leaves: int | None, seed: int) -> Any:
    """Given a limit on its leaves, scikit-learn makes the most useful cut first."""
    return DecisionTreeClassifier(max_leaf_nodes=num_leaves or n_rows, random_state=seed)


def full_tree(data: Dataset, seed: int) -> CountedTree:
    return counted(best_first_tree(len(data.train.y), None, seed).fit(*data.train))


def counted(model: Any) -> CountedTree:
    nodes = model.tree_
    counts = np.rint(nodes.value[:, 0] * nodes.n_node_samples[:, None]).astype(int)
    return CountedTree(read_tree(model), counts)


def errors_by_size(data: Dataset, full: CountedTree) -> dict[str, Floats]:
    """Each split's error as the tree grows. Entry k - 1 belongs to k leaves."""
    tree = full.tree
    errors = {}
    parents = np.flatnonzero(~tree.is_leaf)
    parents = parents[np.argsort(tree.left[parents])]  # in the order in which they were cut
    for name, (X, y) in data.splits.items():
        counts = np.zeros_like(full.counts)
        np.add.at(counts, (tree.leaf_of(X), y), 1)
        for node in parents[::-1]:
            counts[node] = counts[tree.left[node]] + counts[tree.right[node]]
        wrong = counts[np.arange(len(counts)), 1 - full.answers]
        change = wrong[tree.left[parents]] + wrong[tree.right[parents]] - wrong[parents]
        errors[name] = np.cumsum([wrong[0], *change]) / len(y)
    return errors


def best_size_on_slider(fresh: Floats) -> int:
    """Of the sizes that the learner can choose, the number of leaves with the least error."""
    sizes = (len(fresh[:step]) for step in LEAF_STEPS)  # a tree stops at its full size
    return min(sizes, key=lambda size: fresh[size - 1])


def depth_limited_errors(data: Dataset, depth: int, seed: int) -> dict[str, float]:
    model = DecisionTreeClassifier(max_depth=depth, random_state=seed).fit(*data.train)
    return {name: 1 - model.score(*rows) for name, rows in data.splits.items()}


def disagreement(data: Dataset, one: CountedTree, other: CountedTree) -> float:
    """The share of fresh rows on which two trees give different answers."""
    X = data.splits["fresh"].X
    return float(np.mean(one.predict(X) != other.predict(X)))


def disputed_regions(one: CountedTree, other: CountedTree, window: Window) -> Floats:
    """The rectangles in which two trees give different answers."""
    ours, our_answers = one.regions(window)
    theirs, their_answers = other.regions(window)
    low = np.maximum(ours[:, None, 0], theirs[:, 0])
    high = np.minimum(ours[:, None, 1], theirs[:, 1])
    disputed = (low < high).all(axis=-1) & (our_answers[:, None] != their_answers)
    return np.stack([low[disputed], high[disputed]], axis=1)


def regression_errors() -> dict[float, float]:
    """The squared error that each threshold leaves on the six rows."""
    cuts = regression_tree.thresholds(SIX_X).tolist()
    return {cut: regression_tree.cut_error(SIX_X, SIX_Y, cut) for cut in cuts}


def library_regression_cut() -> tuple[float, float]:
    """scikit-learn's threshold on the six rows, and its squared error."""
    nodes = DecisionTreeRegressor(max_depth=1).fit(SIX_X[:, None], SIX_Y).tree_
    return float(nodes.threshold[0]), float(nodes.impurity[1:] @ nodes.n_node_samples[1:])


def cut_figures(mine: CountedTree, best: Cut) -> dict[str, str]:
    return {
        "before": f"{gini(mine.counts[0]):.3f}",
        "mine": f"{mine.first_cut.impurity:.3f}",
        "least": f"{best.impurity:.3f}",
    }


def growth_figures(errors: dict[str, Floats], n_leaves: int) -> dict[str, str]:
    now = {name: curve[n_leaves - 1] for name, curve in errors.items()}
    return {"leaves": str(n_leaves)} | written_scores(now, 2)
