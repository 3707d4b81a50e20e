"""What the story shows: forests on the shop with nine features."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.surfaces import TILE_CELLS, Window
from ensemble_core.ensembles.tree import Tree
from ensemble_core.libraries.readers import average_of
from ensemble_core.libraries.scikit_learn import extra_trees_model, forest_model, tree_model
from ensemble_core.settings import Settings
from pages.lessons.forest.experiment import subspace_model
from pages.lessons.forest.shop import CLUES

SETTINGS = Settings(n_estimators=100)
SIZES = (1, 2, 3, 5, 11, 30, 100)
WALL_TREES = 12
EVERY = len(CLUES)  # with so many candidates, a forest is bagging
USUAL = 3  # the square root of that
WINDOW = Window(np.array([2.0, 15.0]), np.array([16.0, 75.0]))  # visits across, and days upwards


class Votes(NamedTuple):
    """By the number of trees."""

    scores: dict[int, Floats]  # over WINDOW, for a customer who is otherwise typical
    accuracy: dict[int, float]


def wall_trees(data: Dataset, max_features: int) -> list[Tree]:
    few = replace(SETTINGS, n_estimators=WALL_TREES)
    forest = few.build(forest_model, 2, max_features=max_features).fit(*data.train)
    return list(average_of(forest.estimators_, 2).trees)


def subspace_trees(data: Dataset, max_features: int) -> list[Tree]:
    """Each has its own few features. Their numbers are turned back into the table's."""
    few = replace(SETTINGS, n_estimators=WALL_TREES)
    bagging = few.build(subspace_model, 2, max_features=max_features).fit(*data.train)
    trees = average_of(bagging.estimators_, 2).trees
    return [
        replace(tree, column=own[np.maximum(tree.column, 0)])
        for tree, own in zip(trees, bagging.estimators_features_, strict=True)
    ]


def features_used(tree: Tree) -> int:
    return len(set(tree.column[~tree.is_leaf]))


def impurity_drops(data: Dataset) -> Floats:
    """For each feature, how far its best cut of all the training rows lowers the Gini impurity."""
    X, y = data.train
    drops = []
    for values in X.T:
        nodes = tree_model(2, 2, SETTINGS.seed).fit(values[:, None], y).tree_
        after = np.average(nodes.impurity[1:], weights=nodes.n_node_samples[1:])
        drops.append(nodes.impurity[0] - after)
    return np.array(drops)


def candidates_at(draw: int) -> Ints:
    """Before the first draw, every feature is a candidate."""
    order = np.random.default_rng([SETTINGS.seed, draw]).permutation(EVERY)
    return order[:USUAL] if draw else order


def forest_votes(data: Dataset, max_features: int) -> Votes:
    return votes_of(SETTINGS.build(forest_model, 2, max_features=max_features), data)


def extra_trees_votes(data: Dataset) -> Votes:
    return votes_of(SETTINGS.build(extra_trees_model, 2), data)


def votes_of(library: Any, data: Dataset) -> Votes:
    model = average_of(library.fit(*data.train).estimators_, 2)
    customers = np.tile(np.median(data.train.X, axis=0), (TILE_CELLS**2, 1))
    customers[:, :2] = WINDOW.points(TILE_CELLS)
    scores = np.array(list(model.staged_scores(customers, SIZES)), dtype=np.float32)
    accuracy = np.mean(model.staged(data.test.X, SIZES) == data.test.y, axis=1)
    return Votes(dict(zip(SIZES, scores, strict=True)), dict(zip(SIZES, accuracy, strict=True)))
