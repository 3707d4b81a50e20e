"""Hard, soft and weighted votes. `probabilities[k, i]` is member k's P(class 1) for point i."""

from collections.abc import Sequence

import numpy as np


def hard_vote(probabilities: np.ndarray) -> np.ndarray:
    """(c_1 + … + c_K) / K: the share of members that answer 1. Above ½, the mode is 1."""
    return np.mean(answer_of(probabilities), axis=0)


def soft_vote(probabilities: np.ndarray, weights: Sequence[float] | None = None) -> np.ndarray:
    """Σ w_k p_k / Σ w_k. Without weights, every member counts the same."""
    return np.average(probabilities, axis=0, weights=weights)


def answer_of(support: np.ndarray) -> np.ndarray:
    """True for class 1. A tie goes to class 0."""
    return support > 0.5
