"""Points that a learner has drawn, as text for a link and as data.

A point is a cell of a grid and a class, written as three digits in base 36.
pages/ui/stage/painter.js writes the same text.
"""

import re
import zlib
from functools import partial

import numpy as np

from ensemble_core.data.datasets import Dataset, Generated, with_training_noise
from ensemble_core.data.recipes import Rows

DRAWN = "drawn"
GRID = 150
MOST_POINTS = 400
# The corners of the area in which the customers lie.
LOW = np.array([-1.5, -1.25])
HIGH = np.array([2.5, 1.75])
LEAST_TRAINING = 9  # of each class, for the folds inside a vote or a stack
LEAST_POINTS = LEAST_TRAINING + 1


def checked(text: str) -> str:
    """Raises ValueError unless it is a drawing."""
    text = text.strip().lower()
    if not re.fullmatch(f"([0-9a-z]{{3}}){{0,{MOST_POINTS}}}", text):
        raise ValueError(text)
    if any(int(code, 36) >= 2 * GRID**2 for code in re.findall("...", text)):
        raise ValueError(text)
    return text


def points_of(text: str) -> Rows:
    """Three letters hold a point's place and its class."""
    codes = np.array([int(code, 36) for code in re.findall("...", text)], dtype=int)
    cells = np.column_stack([codes // 2 % GRID, codes // 2 // GRID])
    return Rows(LOW + (cells + 0.5) / GRID * (HIGH - LOW), codes % 2)


def text_of(rows: Rows) -> str:
    across, up = ((rows.X - LOW) / (HIGH - LOW) * GRID).astype(int).clip(0, GRID - 1).T
    return "".join(np.base_repr(c, 36).lower().zfill(3) for c in 2 * (GRID * up + across) + rows.y)


def drawing_from(data: Dataset, n_points: int = 150) -> str:
    """Some of a table's rows, fitted into the drawing area."""
    X, y = (part[:n_points] for part in data.train)
    shares = 0.05 + 0.9 * (X - X.min(axis=0)) / np.ptp(X, axis=0)
    return text_of(Rows(LOW + shares * (HIGH - LOW), y))


def smaller_class_size(text: str) -> int:
    """The points in the smaller class."""
    return int(np.bincount(points_of(text).y, minlength=2).min())


def drawn_test_rows(text: str, y: np.ndarray, seed: int) -> np.ndarray:
    """About 30% of the points. A point's own place decides, so a new stroke moves no other."""
    tenths = [zlib.crc32(f"{code}{seed}".encode()) % 10 for code in re.findall("...", text)]
    is_test = np.array(tenths) < 3
    for label in (0, 1):  # each class needs some rows on both sides
        first = np.flatnonzero(y == label)[:LEAST_POINTS]
        is_test[first] = np.arange(len(first)) == LEAST_TRAINING
    return is_test


def drawn_rows(text: str, noise: float, seed: int) -> Dataset:
    """The points themselves."""
    X, y = points_of(text)
    is_test = drawn_test_rows(text, y, seed)
    train = Rows(X[~is_test], y[~is_test])
    test = Rows(X[is_test], y[is_test])
    data = Dataset(DRAWN, ("x1", "x2"), 2, train, test, window=(LOW, HIGH))
    return with_training_noise(data, noise, seed)


def rows_around(shape: Rows, n_rows: int, noise: float, seed: int) -> Rows:
    """Points of the shape, as many of each class, blurred by noise."""
    rng = np.random.default_rng(seed)
    rows = np.concatenate([rng.choice(np.flatnonzero(shape.y == c), n_rows // 2) for c in (0, 1)])
    return Rows(shape.X[rows] + rng.normal(0, noise, (n_rows, 2)), shape.y[rows])


def drawn_customers(text: str, noise: float, seed: int) -> Dataset:
    """The drawing as a clean shape from which customers come, so that there are fresh rows too."""
    shape = points_of(text)
    source = Generated(partial(rows_around, shape), ("browsing", "interest"), 2)
    return source.load("customers", noise, seed, shape)
