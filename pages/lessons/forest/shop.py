"""An invented shop that knows nine things about each customer, so that there is some to hide."""

from typing import NamedTuple

import numpy as np

from ensemble_core.data.datasets import FRESH_ROWS, Dataset
from ensemble_core.data.recipes import Rows

TRAINING_ROWS = 350


class Clue(NamedTuple):
    """A feature, in whole numbers from 0 to `most`."""

    mean: float
    deviation: float
    gap: float  # between the two classes' means, in deviations
    most: float = np.inf


CLUES = {
    "visits": Clue(9, 3, 1.5),
    "days": Clue(45, 14, -0.9),
    "spend": Clue(80, 24, 0.8),
    "emails": Clue(6, 2, 0.8),
    "items": Clue(12, 4, 0.7),
    "points": Clue(300, 90, 0.6),
    "app": Clue(0.5, 0.2, 0.7, most=1),
    "coupon": Clue(0.5, 0.2, 0.6, most=1),
    "age": Clue(45, 9, 0.2),
}


def shop_rows(n_rows: int, rng: np.random.Generator) -> Rows:
    """Every feature says something of who responds, and visits say the most."""
    mean, deviation, gap, most = np.transpose(list(CLUES.values()))
    y = rng.integers(2, size=n_rows)
    standard = rng.normal(size=(n_rows, len(CLUES))) + np.outer(y - 0.5, gap)
    return Rows(np.round(mean + deviation * standard).clip(0, most), y)


def shop(seed: int) -> Dataset:
    """It has thousands of test rows, so that a difference of a point or two is no accident."""
    rng = np.random.default_rng(seed)
    train = shop_rows(TRAINING_ROWS, rng)
    return Dataset("shop", tuple(CLUES), 2, train, shop_rows(FRESH_ROWS, rng))
