"""Forward stagewise regression: algorithm 16.1 in The Elements of Statistical Learning."""

import numpy as np


def forward_stagewise(
    X: np.ndarray, y: np.ndarray, step: float, budget: float = np.inf
) -> np.ndarray:
    """The coefficients at the start and after each step, for columns of mean 0 and variance 1.

    It ends when their absolute values add up to `budget`, or when no step would lower the error.
    """
    alpha = np.zeros(X.shape[1])
    residual = y.astype(float)
    path = [alpha.copy()]
    while np.abs(alpha).sum() < budget:
        slopes = residual @ X / len(y)
        best = np.abs(slopes).argmax()
        if abs(slopes[best]) <= step / 2 + 1e-12:  # rounding must not let it swing for ever
            break
        move = step * np.sign(slopes[best])
        alpha[best] += move
        residual -= move * X[:, best]
        path.append(alpha.copy())
    return np.array(path)
