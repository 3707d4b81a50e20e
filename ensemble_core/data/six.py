"""Six invented customers with visits x and spending y, and sums that several lessons work."""

from dataclasses import dataclass

import numpy as np

from ensemble_core.algorithms.losses import squared_derivatives
from ensemble_core.algorithms.xgboost_gain import best_weight, saving_curve
from ensemble_core.arrays import Floats

SIX_X = np.arange(1.0, 7.0)
SIX_Y = np.array([2.0, 4, 3, 9, 11, 13])


@dataclass(frozen=True)
class FirstStump:
    """XGBoost's first round. Each pair is left, then right."""

    cut: float
    G: Floats
    H: Floats
    weights: Floats
    gain: float


def six_targets(noise: float, seed: int) -> Floats:
    """Noise is in standard deviations of y. One decimal keeps the table fit for paper."""
    draws = np.random.default_rng(seed).normal(size=len(SIX_Y))
    return np.round(SIX_Y + noise * SIX_Y.std() * draws, 1)


def sides(values: Floats, cut: float) -> tuple[Floats, Floats]:
    return values[cut > SIX_X], values[cut < SIX_X]


def squared_misses(targets: Floats, predictions: Floats | float) -> float:
    return float(np.sum((targets - predictions) ** 2))


def first_stump(y: Floats, reg_lambda: float) -> FirstStump:
    g, h = squared_derivatives(y, np.full(len(y), y.mean()))
    cuts, gains = saving_curve(SIX_X, g, h, reg_lambda)
    cut = float(cuts[gains.argmax()])
    G, H = (np.array([side.sum() for side in sides(each, cut)]) for each in (g, h))
    return FirstStump(cut, G, H, best_weight(G, H, reg_lambda), float(gains.max()))
