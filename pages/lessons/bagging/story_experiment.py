"""What the story shows: bagging on the twelve customers, and then on 350."""

from typing import NamedTuple

import numpy as np

from ensemble_core.algorithms.bagging import answers_of
from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.datasets import Dataset
from ensemble_core.data.twelve import CORNERS, ON_A_PLANE
from ensemble_core.ensembles.surfaces import TILE_CELLS, Window, window_of
from ensemble_core.libraries.readers import average_of
from ensemble_core.libraries.scikit_learn import tree_model
from ensemble_core.settings import Settings
from pages.lessons.bagging.experiment import bag_trees

WINDOW = Window(*CORNERS)
N_TREES = 11  # odd, so that no vote is tied
NEWCOMERS = {"regular": (8.0, 18.0), "lapsed": (2.0, 48.0), "between": (7.0, 53.0)}  # visits, days
SIZES = (1, 3, 5, 11, 30, 120)
SETTINGS = Settings()


class SmallWall(NamedTuple):
    """A row for each tree. An answer is 1 for "responds", and -1 for "does not"."""

    draws: Ints  # the customers, in the order in which they were drawn
    counts: Ints  # how often each customer was drawn
    regions: Floats  # the answers over the plane
    answers: Floats  # for the twelve
    newcomers: dict[str, Floats]


def small_wall() -> SmallWall:
    X, y = ON_A_PLANE
    draws = np.random.default_rng(SETTINGS.seed).integers(len(y), size=(N_TREES, len(y)))
    counts = np.array([np.bincount(drawn, minlength=len(y)) for drawn in draws])
    trees = [SETTINGS.build(tree_model, 2).fit(X, y, sample_weight=each) for each in counts]
    newcomers = {name: answers_of(trees, np.array([at]))[:, 0] for name, at in NEWCOMERS.items()}
    regions = answers_of(trees, WINDOW.points(TILE_CELLS)).astype(np.float32)
    return SmallWall(draws, counts, regions, answers_of(trees, X), newcomers)


def out_of_bag_votes(wall: SmallWall, customer: int) -> Floats:
    return wall.answers[wall.counts[:, customer] == 0, customer]


def regions_on(data: Dataset) -> tuple[Floats, dict[int, Floats]]:
    """Of one tree that sees every row, and of the vote of each of SIZES."""
    points = window_of(data).points(TILE_CELLS)
    alone = SETTINGS.build(tree_model, 2).fit(*data.train)
    trees, _ = SETTINGS.build(bag_trees, *data.train, bag_size=1.0, replace=True)
    votes = average_of(trees, 2).staged_scores(points, SIZES)
    return answers_of([alone], points)[0], dict(zip(SIZES, votes, strict=True))
