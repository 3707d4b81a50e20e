"""Points that a learner has drawn, as text for a link and as data.

A point is a cell of a grid and a class, written as three digits in base 36.
pages/ui/stage/painter.js writes the same text.
"""

import re
import zlib

import numpy as np

from ensemble_core.data.datasets import Dataset, Rows, blurred_shape, with_training_noise

DRAWN = "drawn"
GRID, MOST_POINTS = 150, 400
LOW, HIGH = np.array([-1.5, -1.25]), np.array([2.5, 1.75])  # where the customers lie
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
    codes = np.array([int(code, 36) for code in re.findall("...", text)], dtype=int)
    cells = np.column_stack([codes // 2 % GRID, codes // 2 // GRID])
    return Rows(LOW + (cells + 0.5) / GRID * (HIGH - LOW), codes % 2)


def text_of(rows: Rows) -> str:
    across, up = ((rows.X - LOW) / (HIGH - LOW) * GRID).astype(int).clip(0, GRID - 1).T
    return "".join(np.base_repr(c, 36).lower().zfill(3) for c in 2 * (GRID * up + across) + rows.y)


def tracing(data: Dataset, n_points: int = 150) -> str:
    """Some of a table's rows, fitted into the drawing area."""
    X, y = (part[:n_points] for part in data.train)
    shares = 0.05 + 0.9 * (X - X.min(axis=0)) / np.ptp(X, axis=0)
    return text_of(Rows(LOW + shares * (HIGH - LOW), y))


def fewest(text: str) -> int:
    """The points in the smaller class."""
    return int(np.bincount(points_of(text).y, minlength=2).min())


def drawn_rows(text: str, noise: float, seed: int) -> Dataset:
    """The points themselves. Their place picks the test rows, so a stroke leaves the others be."""
    X, y = points_of(text)
    luck = [zlib.crc32(f"{code}{seed}".encode()) % 10 for code in re.findall("...", text)]
    is_test = np.array(luck) < 3
    for label in (0, 1):
        first = np.flatnonzero(y == label)[:LEAST_POINTS]
        is_test[first] = np.arange(len(first)) == LEAST_TRAINING
    train, test = Rows(X[~is_test], y[~is_test]), Rows(X[is_test], y[is_test])
    data = Dataset(DRAWN, ("x1", "x2"), 2, train, test, window=(LOW, HIGH))
    return with_training_noise(data, noise, seed)


def drawn_customers(text: str, noise: float, seed: int) -> Dataset:
    """The drawing as a clean shape from which customers come, so that there are fresh rows too."""
    X, y = points_of(text)

    def draw(n_rows: int, noise: float, random_state: int) -> Rows:
        rng = np.random.default_rng(random_state)
        rows = np.concatenate([rng.choice(np.flatnonzero(y == c), n_rows // 2) for c in (0, 1)])
        return Rows(X[rows] + rng.normal(0, noise, (n_rows, 2)), y[rows])

    return blurred_shape("customers", ("browsing", "interest"), draw, noise, seed, Rows(X, y))
