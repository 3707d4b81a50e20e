"""Ridge regression for a table with more columns than rows."""

from collections.abc import Sequence

import numpy as np


def ridge_path(X: np.ndarray, y: np.ndarray, penalties: Sequence[float]) -> np.ndarray:
    """Minimise mean((y - Xα)²) / 2 + λ Σα², for each λ: α = Xᵀ(XXᵀ + 2mλI)⁻¹y."""
    sizes, directions = np.linalg.eigh(X @ X.T)  # one decomposition serves every λ
    shrunk = (y @ directions) / (sizes + 2 * len(y) * np.array(penalties)[:, None])
    return np.asarray(shrunk @ directions.T @ X)
