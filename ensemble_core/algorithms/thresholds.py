"""From probabilities to decisions. `actual` is true for the rows of the class that we seek."""

from typing import NamedTuple

import numpy as np


class Counts(NamedTuple):
    found: int  # true positives
    missed: int  # false negatives
    false_alarms: int  # false positives
    passed: int  # true negatives


def confusion(p: np.ndarray, actual: np.ndarray, at: float, weights: np.ndarray) -> Counts:
    """A row is flagged when its probability is `at` or more. It counts `weights` times."""
    flagged = p >= at
    cells = flagged & actual, ~flagged & actual, flagged & ~actual, ~flagged & ~actual
    return Counts(*(round(weights[cell].sum()) for cell in cells))


def rates(counts: Counts) -> dict[str, float]:
    """A rate is NaN where there is nothing to divide by."""
    found, missed, false_alarms, passed = counts
    recall = found / (found + missed or np.nan)
    return {
        "recall": recall,
        "precision": found / (found + false_alarms or np.nan),
        "accuracy": (found + passed) / sum(counts),
        "balanced_accuracy": (recall + passed / (passed + false_alarms or np.nan)) / 2,
    }


def found_in_top(p: np.ndarray, actual: np.ndarray, n: int, weights: np.ndarray) -> int:
    """Among the n highest probabilities. Rows that tie for the last places share them."""
    _, level = np.unique(-p, return_inverse=True)
    rows, found = (np.bincount(level + 1, w).cumsum() for w in (weights, weights * actual))
    return round(float(np.interp(n, rows, found)))
