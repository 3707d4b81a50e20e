"""What the story shows: small trees on the customers, and then 200 of them on Friedman's data."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.algorithms.isle import grow_trees, plain_weights, row_draws, tree_outputs
from ensemble_core.arrays import Bools, Floats
from ensemble_core.by_hand.isle import lasso_stage
from ensemble_core.data.datasets import Dataset, signed
from ensemble_core.data.recipes import Rows
from ensemble_core.ensembles.surfaces import TILE_CELLS, window_of
from pages.lessons.isle.experiment import DEFAULTS, Grown, grow_stage

SEED = DEFAULTS.seed
DEPTH = 2  # of a tree on a wall, so that its regions can be told apart by eye
WALL_TREES = 20
WALL_PENALTIES = (0.003, 0.03, 0.3)
FEW_TREES = 6
FEW_CUSTOMERS = 120
FOREST_ETA = 0.2


class LitWall(NamedTuple):
    """A stage is the plain average of the trees, and then the lasso at each of WALL_PENALTIES."""

    regions: Floats  # [tree, place]
    answers: Floats  # [test row, tree]
    intercepts: Floats  # [stage]
    weights: Floats  # [stage, tree]
    accuracies: Floats  # [stage], on the fresh rows


class FewTrees(NamedTuple):
    """A row for each tree."""

    regions: Floats
    is_drawn: Bools
    residuals: Floats  # that the tree was given to learn
    disputed: int  # how many of the customers the trees disagree on


def regions_of(trees: Sequence[Any], data: Dataset) -> Floats:
    return tree_outputs(trees, window_of(data).points(TILE_CELLS)).T.astype(np.float32)


def lit_wall(data: Dataset, seed: int = SEED) -> LitWall:
    X, y = data.train.X, signed(data.train.y)
    trees = grow_trees(X, y, row_draws(len(y), WALL_TREES, FOREST_ETA, seed), 0.0, max_depth=DEPTH)
    lassos = lasso_stage(tree_outputs(trees, X), y, WALL_PENALTIES[::-1])[::-1]
    stages = [(y.mean(), plain_weights(WALL_TREES, 0.0)), *lassos]
    intercepts, weights = map(np.array, zip(*stages, strict=True))
    fresh = data.splits["fresh"]
    scores = intercepts + tree_outputs(trees, fresh.X) @ weights.T
    accuracies = np.mean((scores > 0) == fresh.y[:, None], axis=0)
    answers = tree_outputs(trees, data.test.X)
    return LitWall(regions_of(trees, data), answers, intercepts, weights, accuracies)


def few_customers(data: Dataset) -> Rows:
    return Rows(*(part[:FEW_CUSTOMERS] for part in data.train))


def few_trees(data: Dataset, eta: float, nu: float, seed: int = SEED) -> FewTrees:
    X, classes = few_customers(data)
    y = signed(classes)
    draws = list(row_draws(len(y), FEW_TREES, eta, seed))
    trees = grow_trees(X, y, draws, nu, max_depth=DEPTH)
    outputs = tree_outputs(trees, X).T
    running = y.mean() + nu * (np.cumsum(outputs, axis=0) - outputs)
    is_drawn = np.array([counts > 0 for counts, _ in draws])
    disputed = np.count_nonzero((outputs > 0).any(axis=0) & (outputs <= 0).any(axis=0))
    return FewTrees(regions_of(trees, data), is_drawn, y - running, int(disputed))


def many_trees(data: Dataset, nu: float, seed: int = SEED) -> Grown:
    """At ν = 0 this is the forest on which the lab opens."""
    return grow_stage(data, replace(DEFAULTS, learning_rate=nu, seed=seed), FOREST_ETA, "half")


def running_errors(grown: Grown) -> Floats:
    """Of the running model on the fresh rows, after each round."""
    sums = np.cumsum(grown.outputs["fresh"].T, axis=0)
    return grown.error(grown.start + grown.nu * sums, "fresh")
