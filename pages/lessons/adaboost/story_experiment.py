"""What the story shows: AdaBoost on a few customers, on all of them, and with one wrong label."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ensemble_core.algorithms.adaboost import weighted_vote
from ensemble_core.arrays import Floats, Ints
from ensemble_core.by_hand.adaboost import adaboost_rounds
from ensemble_core.data.datasets import Dataset, customers
from ensemble_core.data.recipes import Rows
from ensemble_core.ensembles.surfaces import CELLS, TILE_CELLS, BoxSurface, Window
from ensemble_core.settings import Settings
from pages.lessons.adaboost.experiment import DEFAULTS, deepest_rows, with_flipped_labels

SETTINGS = replace(DEFAULTS, noise=0.2)  # the classes overlap a little, so the border can be seen
FEW = 20
SPACING = 0.35
REACH = 0.25  # of a close-up, to each side of its customer


class CloseUp(NamedTuple):
    window: Window
    scores: Floats
    neighbours: Rows
    repeats_label: bool  # whether the vote gives the customer in the middle their recorded class


def shop(seed: int = SETTINGS.seed) -> Dataset:
    return customers(SETTINGS.noise, seed)


def small_shop() -> Dataset:
    """The first few customers who are far enough apart for their marks not to overlap."""
    data = shop()
    X, y = data.train
    rows = [0]
    for row in range(len(y)):
        if len(rows) < FEW and np.linalg.norm(X[rows] - X[row], axis=1).min() > SPACING:
            rows.append(row)
    window = X[rows].min(axis=0) - SPACING, X[rows].max(axis=0) + SPACING
    return replace(data, train=Rows(X[rows], y[rows]), window=window)


def mistyped_row(data: Dataset) -> int:
    return deepest_rows(data, 1)[0]


def mistyped(data: Dataset) -> Dataset:
    return with_flipped_labels(data, (mistyped_row(data),))


def close_up(data: Dataset, row: int, settings: Settings) -> CloseUp:
    X, y = data.train
    rounds = adaboost_rounds(data, settings)
    window = Window(X[row] - REACH, X[row] + REACH)
    is_near = np.abs(X - X[row]).max(axis=1) < REACH
    scores = weighted_vote(rounds, window.points(TILE_CELLS))
    repeats_label = (weighted_vote(rounds, X[[row]])[0] > 0) == y[row]
    return CloseUp(window, scores, Rows(X[is_near], y[is_near]), bool(repeats_label))


def scores_on_plane(surface: BoxSurface, last: int, first: int = 1) -> Floats:
    """The votes of these rounds added up, cell by cell from the bottom."""
    grid = np.zeros((CELLS, CELLS))
    leaves = slice(surface.ends[first - 1], surface.ends[last])
    for box, value in zip(surface.boxes[leaves], surface.values[leaves], strict=True):
        left, bottom, right, top = box
        grid[bottom:top, left:right] += value
    return grid.ravel()


def telling_rows(votes: Floats, X: Floats) -> dict[str, int]:
    """From α G(x) for each round and row: the clearest row of each class, and a close call.

    If the larger side loses the vote on some row, the close call is such a row.
    """
    scores = votes.sum(axis=0)
    follows_majority = np.sign(votes).sum(axis=0) * scores > 0
    closest = np.lexsort((np.abs(scores), follows_majority))[0]
    rows = {"keen": scores.argmax(), "cool": scores.argmin(), "close": closest}
    return {
        name: most_central(X, np.flatnonzero(scores == scores[row])) for name, row in rows.items()
    }


def most_central(X: Floats, rows: Ints) -> int:
    """Of rows that get the same votes, the one least likely to sit on a stump's cut."""
    middle = (X[rows].min(axis=0) + X[rows].max(axis=0)) / 2
    return int(rows[np.linalg.norm(X[rows] - middle, axis=1).argmin()])


def mean_loss(scores: Floats, share: float) -> Floats:
    """The exponential loss of a group that shares one score, and of whom this share responded."""
    return share * np.exp(-scores) + (1 - share) * np.exp(scores)
