"""The folds of cross-validation."""

import numpy as np


def k_folds(n_rows: int, n_folds: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each run of consecutive rows: the numbers of all the other rows, and its own."""
    rows = np.arange(n_rows)
    return [(np.setdiff1d(rows, held_out), held_out) for held_out in np.array_split(rows, n_folds)]
