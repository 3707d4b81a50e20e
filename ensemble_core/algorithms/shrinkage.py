"""Shrinkage: boosting uses only a share ν, the learning rate, of each tree's answer."""

import numpy as np


def running_scores(start: float, corrections: np.ndarray, rate: float) -> np.ndarray:
    """f_1, f_2, ... for one row, where f_k = f_(k-1) + ν T_k."""
    return start + rate * np.cumsum(corrections)
