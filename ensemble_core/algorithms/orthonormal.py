"""The lasso and ridge on uncorrelated features of mean 0 and variance 1, where each has a formula.

A slope is that of y on one feature alone, mean(x·y). The error is half the mean square.
"""

import numpy as np


def lasso_coefficients(slopes: np.ndarray, penalty: float) -> np.ndarray:
    """Soft thresholding: move each slope towards zero by λ, and stop at zero."""
    return np.asarray(np.sign(slopes) * np.maximum(np.abs(slopes) - penalty, 0))


def ridge_coefficients(slopes: np.ndarray, penalty: float) -> np.ndarray:
    """The 2 comes from the slope of the penalty λα²."""
    return slopes / (1 + 2 * penalty)
