"""GOSS: keep the rows with large gradients, and let a few of the others stand for the rest."""

import numpy as np


def goss_weights(size: np.ndarray, a: float, b: float, rng: np.random.Generator) -> np.ndarray:
    """1 for the top share a by size, (1 - a)/b for a random share b, and 0 for the others."""
    top, rest = top_and_rest(size, a)
    drawn = rng.choice(rest, rows_in(b, len(size)), replace=False)
    weights = np.zeros(len(size))
    weights[top] = 1
    weights[drawn] = len(rest) / len(drawn)  # (1 - a)/b, in whole rows
    return weights


def top_and_rest(size: np.ndarray, a: float) -> list[np.ndarray]:
    return np.split(np.argsort(-size, kind="stable"), [rows_in(a, len(size))])


def rows_in(share: float, n_rows: int) -> int:
    return int(share * n_rows + 1e-9)  # 0.7 * 350 falls just short of 245
