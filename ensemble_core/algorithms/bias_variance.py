"""The two parts of an average's error: what every sample gets wrong, and what varies."""

import numpy as np


def bias_and_variance(curves: np.ndarray, truth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(E[f] - g)² and E[(f - E[f])²] over samples (first axis), averaged along x (last axis)."""
    typical = curves.mean(axis=0)
    return ((typical - truth) ** 2).mean(axis=-1), curves.var(axis=0).mean(axis=-1)
