"""Spending a leaf budget on the first tree: by hand, level by level, or best leaf first.

A leaf's best cut depends only on its own rows. So we grow the tree once with no budget, and every
way of spending one is a list of that tree's nodes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ensemble_core.algorithms.bins import best_cut
from ensemble_core.algorithms.leaf_wise import LEAST_GAIN, leaf_wise, level_wise
from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.tree import Tree
from ensemble_core.libraries.lightgbm import lightgbm_model
from ensemble_core.settings import STEPS, Settings
from pages.lessons.lightgbm_leaves.bins_experiment import (
    USUAL_BINS,
    dumped_root,
    first_gradients,
    library_edges,
)


@dataclass(frozen=True)
class Offers:
    """Every cut worth making. Nodes are numbered level by level, from left to right."""

    tree: Tree  # a node's value is its weight, -G/(H + λ)
    gains: Floats
    sums: Floats  # G, H and the number of rows, for each node
    stops: tuple[str, ...]  # why a node cannot be split, or "" if it can

    def leaves(self, splits: Sequence[int]) -> list[int]:
        born = {child for node in splits for child in self.children(node)}
        return sorted(({0} | born) - set(splits))

    def open_leaves(self, splits: Sequence[int]) -> list[int]:
        return [node for node in self.leaves(splits) if not self.stops[node]]

    def children(self, node: int) -> list[int]:
        return [int(self.tree.left[node]), int(self.tree.right[node])]

    def split_sums(self, node: int) -> dict[str, float]:
        """For the gain's formula at this node."""
        (GL, HL, _), (GR, HR, _), (G, H, _) = self.sums[[*self.children(node), node]]
        return {"GL": GL, "HL": HL, "GR": GR, "HR": HR, "G": G, "H": H}

    def order(self, grow: Callable[..., list[int]], budget: int) -> list[int]:
        """The nodes that `leaf_wise` or `level_wise` splits."""
        return grow(0, self.gains.item, self.children, budget)

    def totals(self, splits: Sequence[int]) -> Floats:
        """The gain collected with one leaf, two leaves, and so on."""
        return np.cumsum([0.0, *self.gains[list(splits)]])

    def total(self, splits: Sequence[int]) -> float:
        """Rounded as the page prints it, so that a verdict agrees with the figures."""
        return round(float(self.totals(splits)[-1]), 2)

    def grown(self, splits: Sequence[int]) -> Tree:
        is_split = np.isin(np.arange(len(self.gains)), splits)
        return replace(self.tree, left=np.where(is_split, self.tree.left, -1))


def usual_edges(data: Dataset) -> list[Floats]:
    return [library_edges(x, USUAL_BINS) for x in data.train.X.T]


def offered_cuts(data: Dataset, edges: list[Floats], reg_lambda: float, min_rows: int) -> Offers:
    X, y = data.train
    g, h = first_gradients(y)
    members: list[Ints] = [np.arange(len(y))]
    nodes = []
    gains = []
    stops = []
    for rows in members:  # the list grows as we go, which makes the walk level by level
        gain, column, threshold = best_cut(X[rows], g[rows], h[rows], edges, reg_lambda, min_rows)
        if gain < LEAST_GAIN:
            is_pure = np.ptp(y[rows]) == 0
            stops.append("pure" if is_pure else "small" if np.isinf(gain) else "no_gain")
            nodes.append((-1, 0.0, -1, -1))
            gains.append(0.0)
            continue
        stops.append("")
        nodes.append((column, threshold, len(members), len(members) + 1))
        gains.append(gain)
        goes_left = X[rows, column] <= threshold
        members += [rows[goes_left], rows[~goes_left]]
    sums = np.array([(g[rows].sum(), h[rows].sum(), len(rows)) for rows in members])
    columns, thresholds, lefts, rights = map(np.array, zip(*nodes, strict=True))
    tree = Tree(columns, thresholds, lefts, rights, -sums[:, 0] / (sums[:, 1] + reg_lambda))
    return Offers(tree, np.array(gains), sums, tuple(stops))


def best_gains(offers: Offers, leaves: Sequence[int]) -> Floats:
    """The most that no split, one split, two splits and so on can gain from these leaves."""
    best = np.zeros(1)
    for leaf in (leaf for leaf in leaves if not offers.stops[leaf]):
        here = np.append(0, offers.gains[leaf] + best_gains(offers, offers.children(leaf)))
        shared = np.zeros(len(best) + len(here) - 1)
        for spent, gain in enumerate(here):  # every way to share splits with the earlier leaves
            part = shared[spent : spent + len(best)]
            part[:] = np.maximum(part, gain + best)
        best = shared
    return best


def can_beat_leaf_wise(offers: Offers, splits: Sequence[int], budget: int) -> bool:
    """Whether the best way to go on from these splits ends ahead of leaf-wise growth."""
    to_come = best_gains(offers, offers.leaves(splits))[: budget - len(splits)].max()
    best = round(float(offers.totals(splits)[-1] + to_come), 2)
    return best > offers.total(offers.order(leaf_wise, budget))


def beatable_setting(
    data: Dataset, edges: list[Floats], reg_lambda: float, min_row_steps: tuple[int, ...]
) -> tuple[int, int] | None:
    """The first least leaf size, and the smallest budget, at which leaf-wise can be beaten."""
    for min_rows in min_row_steps:
        offers = offered_cuts(data, edges, reg_lambda, min_rows)
        for budget in filter(None, STEPS["num_leaves"]):
            if can_beat_leaf_wise(offers, [], budget):
                return min_rows, budget
    return None


def legal_splits(offers: Offers, wanted: tuple[int, ...], budget: int) -> list[int]:
    """Those of the learner's moves that can still be made after a change of settings."""
    splits: list[int] = []
    for node in wanted:
        if len(splits) + 1 < budget and node in offers.open_leaves(splits):
            splits.append(node)
    return splits


def library_order(data: Dataset, budget: int, reg_lambda: float, min_rows: int) -> Floats:
    """The gains of LightGBM's first tree, in order of `split_index`."""
    settings = Settings(n_estimators=1, num_leaves=budget, reg_lambda=reg_lambda)
    model = settings.build(
        lightgbm_model, 2, len(data.train.y), min_child_samples=min_rows, min_split_gain=LEAST_GAIN
    )
    nodes = [dumped_root(model.fit(*data.train))]
    gains = {}
    for node in nodes:
        if "split_index" in node:
            gains[node["split_index"]] = node["split_gain"]
            nodes += [node["left_child"], node["right_child"]]
    return np.array([gains[index] for index in sorted(gains)])


def budget_figures(offers: Offers, wanted: tuple[int, ...], budget: int) -> dict[str, str]:
    orders = {
        "mine": legal_splits(offers, wanted, budget),
        "level_wise": offers.order(level_wise, budget),
        "leaf_wise": offers.order(leaf_wise, budget),
    }
    return {name: f"{offers.total(splits):.2f}" for name, splits in orders.items()}
