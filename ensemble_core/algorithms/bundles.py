"""Exclusive feature bundling: columns that are never non-zero together share one column."""

import numpy as np


def bundle(table: np.ndarray) -> np.ndarray:
    """Shift each column of 0s and 1s to a code of its own. In a clash, the last column wins."""
    offsets = np.arange(table.shape[1])
    return np.asarray(np.where(table > 0, offsets + table, 0).max(axis=1))


def unbundle(codes: np.ndarray, n_columns: int) -> np.ndarray:
    """The table again: code k is a 1 in the k-th column."""
    return np.asarray(codes[:, None] == np.arange(1, n_columns + 1), dtype=int)
