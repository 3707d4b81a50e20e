"""Why a crowd wins: how often a majority of jurors is right."""

from math import comb

import numpy as np


def majority_accuracies(skill: float, correlation: float, n_jurors: int) -> dict[int, float]:
    """P_K for K up to n_jurors: the exact chance that more than half of K jurors are right."""
    accuracies = {}
    chances = np.ones(1)  # entry j: the chance that j jurors are right so far
    for size in range(1, n_jurors + 1):
        right = next_juror_chance(np.arange(size), size - 1, skill, correlation)
        chances = np.append(chances * (1 - right), 0) + np.append(0, chances * right)
        accuracies[size] = float(chances[size // 2 + 1 :].sum())
    return accuracies


def next_juror_chance(
    n_right: np.ndarray, n_asked: int, skill: float, correlation: float
) -> np.ndarray:
    """The chance that the next juror is right, if so many of those before were.

    This is Pólya's urn: every juror has the same skill, and every pair the same correlation.
    """
    if n_asked == 0:
        return np.full(len(n_right), skill)
    own = 1 - correlation
    return (own * skill + correlation * n_right) / (own + correlation * n_asked)


def exactly_right(n_right: int, n_jurors: int, skill: float) -> float:
    """The chance that just so many of the jurors are right, if they are independent."""
    return comb(n_jurors, n_right) * skill**n_right * (1 - skill) ** (n_jurors - n_right)
