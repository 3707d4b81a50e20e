"""Decision surfaces over two columns, in the compact forms that the stage draws.

A surface is a score: above zero for class 1, and otherwise class 0.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.predictors import Fitted, LibraryModel
from ensemble_core.ensembles.rule_ensemble import RuleEnsemble
from ensemble_core.ensembles.tree import Tree
from ensemble_core.ensembles.tree_sum import TreeSum

CELLS = 240  # along each side; an edge then fits in one byte
SAMPLED_CELLS = 80  # for models that must be asked point by point
TILE_CELLS = 120  # for a small picture in a wall of trees


@dataclass(frozen=True)
class Window:
    """The part of the plane that is shown."""

    low: Floats
    high: Floats

    def centres(self, cells: int) -> Floats:
        """Cell centres, a column for each axis. In float32, so that all libraries agree."""
        shares = (np.arange(cells)[:, None] + 0.5) / cells
        return (self.low + shares * (self.high - self.low)).astype(np.float32).astype(float)

    def points(self, cells: int) -> Floats:
        """Every cell's centre, row by row from the bottom."""
        return np.stack(np.meshgrid(*self.centres(cells).T), axis=-1).reshape(-1, 2)


def window_of(data: Dataset) -> Window:
    if data.window:
        return Window(*data.window)
    X = np.vstack([data.train.X, data.test.X])
    margin = 0.06 * np.where(np.ptp(X, axis=0) > 0, np.ptp(X, axis=0), 1)
    return Window(X.min(axis=0) - margin, X.max(axis=0) + margin)


@dataclass(frozen=True)
class BoxSurface:
    """Every leaf of every tree as a rectangle. The surface at round k sums the first k trees."""

    boxes: NDArray[np.uint8]  # left, bottom, right and top edge, in cells
    values: Floats
    ends: Ints  # ends[k] boxes belong to the first k trees
    start: float
    averaged: bool
    log_odds: float  # log-odds for each unit of score; 0 if the score runs from -1 to 1


@dataclass(frozen=True)
class GridSurface:
    """P(class 1) - P(class 0) at each of Window.points(SAMPLED_CELLS)."""

    values: Floats
    # Where the model is a sum: each member's name and its α_k T_k there, and the constant.
    members: Sequence[tuple[str, Floats]] = ()
    start: float = 0.0


Surface = BoxSurface | GridSurface


def surface_of(model: Fitted, data: Dataset) -> Surface:
    """For two classes on two columns."""
    window = window_of(data)
    if isinstance(model, TreeSum):
        return box_surface(window, model.trees, float(model.start), model.averaged, model.log_odds)
    points = window.points(SAMPLED_CELLS)
    if isinstance(model, LibraryModel):
        return team_surface(model.estimator, points)
    surface = grid_surface(window, lambda X: model.probabilities(X)[:, 1])
    if isinstance(model, RuleEnsemble):
        terms = [(f"#{k}", term) for k, term in enumerate(model.receipt(points).T, start=1)]
        return replace(surface, members=terms, start=model.intercept)
    return surface


def team_surface(team: Any, points: Floats) -> GridSurface:
    """A scikit-learn vote or stack. Its transform() gives each member's answer."""
    answers = team.transform(points)
    names = [name for name, _ in team.estimators]
    if meta := getattr(team, "final_estimator_", None):
        return stack_surface(names, answers * meta.coef_[0], float(meta.intercept_[0]))
    terms = (2 * (answers if team.voting == "hard" else answers[:, 1::2]) - 1) / len(names)
    return GridSurface(terms.sum(axis=1).astype(np.float32), list(zip(names, terms.T, strict=True)))


def stack_surface(names: Sequence[str], terms: Floats, start: float) -> GridSurface:
    lead = np.tanh((start + terms.sum(axis=1)) / 2)  # 2p - 1, from the log-odds
    return GridSurface(lead.astype(np.float32), list(zip(names, terms.T, strict=True)), start)


def grid_surface(window: Window, probability: Callable[[Floats], Floats]) -> GridSurface:
    return GridSurface(2 * probability(window.points(SAMPLED_CELLS)).astype(np.float32) - 1)


def box_surface(
    window: Window,
    trees: Sequence[Tree],
    start: float = 0.0,
    averaged: bool = False,
    log_odds: float = 0.0,
) -> BoxSurface:
    """Walk all the trees together, a level at a time, cutting each node's box in two."""
    if not trees:
        empty = np.zeros((0, 4), np.uint8)
        return BoxSurface(empty, np.zeros(0), np.zeros(1, int), start, averaged, log_odds)
    roots = np.cumsum([0, *(len(tree.left) for tree in trees)])
    is_leaf = np.concatenate([tree.is_leaf for tree in trees])
    column = np.concatenate([tree.column for tree in trees])
    threshold = np.concatenate([tree.threshold for tree in trees])
    offset = np.repeat(roots[:-1], np.diff(roots))
    left = np.concatenate([tree.left for tree in trees]) + offset
    right = np.concatenate([tree.right for tree in trees]) + offset
    cuts = [np.searchsorted(axis, threshold, side="right") for axis in window.centres(CELLS).T]
    cut = np.where(column == 0, *cuts)

    boxes = np.zeros((len(is_leaf), 4), dtype=np.uint8)
    level = roots[:-1]
    boxes[level] = (0, 0, CELLS, CELLS)
    while len(level := level[~is_leaf[level]]):
        axis = column[level]
        edge = np.clip(cut[level], boxes[level, axis], boxes[level, axis + 2])
        boxes[left[level]] = boxes[right[level]] = boxes[level]
        boxes[left[level], axis + 2] = boxes[right[level], axis] = edge
        level = np.concatenate([left[level], right[level]])

    shown = is_leaf & (boxes[:, 0] < boxes[:, 2]) & (boxes[:, 1] < boxes[:, 3])
    values = np.concatenate([tree.value for tree in trees])[shown].astype(np.float32)
    ends = np.concatenate([[0], np.cumsum(shown)])[roots]
    return BoxSurface(boxes[shown], values, ends, start, averaged, log_odds)
