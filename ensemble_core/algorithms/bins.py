"""Histogram splits: add up g and h in each bin, then try only the edges between bins."""

import numpy as np


def best_cut(
    X: np.ndarray,
    g: np.ndarray,
    h: np.ndarray,
    edges: list[np.ndarray],
    reg_lambda: float,
    min_rows: int,
) -> tuple[float, int, float]:
    """The gain, column and threshold of the best cut. `edges` holds an array for each column."""
    best = -np.inf, -1, 0.0
    for column, cuts in enumerate(edges):
        gains = edge_gains(bin_sums(X[:, column], g, h, cuts), reg_lambda, min_rows)
        if gains.max() > best[0]:  # of equally good edges, take the highest
            best = gains.max(), column, cuts[gains == gains.max()][-1]
    return best


def bin_sums(x: np.ndarray, g: np.ndarray, h: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """The histogram: three arrays that hold G, H and the number of rows in each bin."""
    bins = np.searchsorted(edges, x)
    return np.array([np.bincount(bins, each, len(edges) + 1) for each in (g, h, np.ones(len(x)))])


def edge_gains(sums: np.ndarray, reg_lambda: float, min_rows: int = 1) -> np.ndarray:
    """The gain at each edge, or -inf where one side would have too few rows."""
    G, H, rows = sums.sum(axis=1)
    GL, HL, left = sums.cumsum(axis=1)[:, :-1]
    GR = G - GL
    HR = H - HL
    right = rows - left
    with np.errstate(divide="ignore", invalid="ignore"):  # a side may be empty
        gains = GL**2 / (HL + reg_lambda) + GR**2 / (HR + reg_lambda) - G**2 / (H + reg_lambda)
    return np.where(np.minimum(left, right) >= min_rows, gains, -np.inf)
