"""The lasso's and ridge's coefficients on uncorrelated features."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.orthonormal import lasso_coefficients, ridge_coefficients
from pages.course.problem import Steps

FEATURES = "ABC"


def draw(rng: np.random.Generator) -> dict[str, Any]:
    """One slope is above λ, one below -λ, and one between them."""
    tenths = rng.integers(3, 9)
    above, below = tenths + rng.choice(np.arange(2, 16), 2, replace=False)
    between = rng.integers(1, tenths) * rng.choice([-1, 1])
    return {"slopes": rng.permutation([above, -below, between]) / 10, "penalty": tenths / 10}


def solve(step: Steps, slopes: np.ndarray, penalty: float) -> None:
    step.table = {"feature": list(FEATURES), "slope": list(slopes)}
    lasso = lasso_coefficients(slopes, penalty)
    ridge = ridge_coefficients(slopes, penalty)
    for feature, c, alpha, divided in zip(FEATURES, slopes, lasso, ridge, strict=True):
        slips = {"unshrunk": c, "divided": divided}
        if not alpha:
            slips["through_zero"] = c - np.sign(c) * penalty
        if c < 0:
            slips["away"] = c - penalty
        if alpha < 0:
            slips |= {"lost_sign": -alpha, "negative_dropped": 0}
        step.number(f"lasso_{feature}", alpha, 2, slips, c=c, size=abs(c))

    sizes = np.abs(slopes)
    weakest = sizes.argmin()
    c = slopes[weakest]
    slips = {"no_two": c / (1 + penalty), "zeroed": 0, "multiplied": c * (1 + 2 * penalty)}
    step.number("ridge", ridge[weakest], 3, slips, feature=FEATURES[weakest], c=c)

    slips = {"weakest": sizes.min(), "summed": sizes.sum()}
    if slopes.max() < sizes.max():
        slips["signed"] = slopes.max()
    step.number("empty", sizes.max(), 2, slips, sizes=sizes)
