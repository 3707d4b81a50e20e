"""Whether one model really beats another: the interval of its gain on the same rows."""

import numpy as np
from scipy.stats import t as student


def paired_gain(gains: np.ndarray, blocks: np.ndarray) -> tuple[float, float, float]:
    """The rows' mean gain, its standard error, and t. The 95% interval is mean ± t · error.

    Rows of one block, such as one person's, may be lucky together, so they count as one draw.
    The error comes from how far the mean moves when a block is left out (the jackknife).
    """
    _, block_of, sizes = np.unique(blocks, return_inverse=True, return_counts=True)
    moves = np.bincount(block_of, gains - gains.mean()) / (len(gains) - sizes)
    n = len(sizes)
    error = np.sqrt((n - 1) / n * np.sum(moves**2))
    draws = len(gains) ** 2 / np.sum(sizes**2)  # n, or fewer if a few blocks hold most rows
    return float(gains.mean()), float(error), float(student.ppf(0.975, max(draws - 1, 1)))
