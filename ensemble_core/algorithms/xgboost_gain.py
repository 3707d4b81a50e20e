"""XGBoost's arithmetic by hand: gradients, leaf weights and the gain of a split."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from ensemble_core.arrays import Floats, Targets

LEAST_CURVATURE = 1e-16  # XGBoost's own floor under h


def row_losses(loss: str, y: Targets, f: Floats) -> Floats:
    """For log-loss, the score f is the log-odds of class 1."""
    return np.logaddexp(0, f) - y * f if loss == "log" else (f - y) ** 2 / 2


def slopes_and_curvatures(loss: str, y: Targets, f: Floats) -> tuple[Floats, Floats]:
    """Each row's g and h: the first and second derivatives of its loss."""
    if loss == "log":
        p = expit(f)
        return p - y, np.maximum(p * (1 - p), LEAST_CURVATURE)
    return f - y, np.ones_like(f)


def best_weight(G: ArrayLike, H: ArrayLike, reg_lambda: float) -> Floats:
    """The bottom of the parabola G w + (H + λ) w² / 2. An empty leaf gets 0."""
    return -np.asarray(G) / np.maximum(np.add(H, reg_lambda), LEAST_CURVATURE)


def loss_saved(G: ArrayLike, H: ArrayLike, reg_lambda: float) -> Floats:
    """How deep that parabola is: G² / (H + λ) / 2."""
    return -np.asarray(G) * best_weight(G, H, reg_lambda) / 2


def split_saving(
    G_left: ArrayLike, H_left: ArrayLike, G_right: ArrayLike, H_right: ArrayLike, reg_lambda: float
) -> Floats:
    """The paper's gain is this less γ. The library's gain is twice this."""
    parent = loss_saved(np.add(G_left, G_right), np.add(H_left, H_right), reg_lambda)
    children = loss_saved(G_left, H_left, reg_lambda) + loss_saved(G_right, H_right, reg_lambda)
    return children - parent


def saving_curve(x: Floats, g: Floats, h: Floats, reg_lambda: float) -> tuple[Floats, Floats]:
    """Every threshold between two neighbouring values of x, and what a split there saves."""
    order = np.argsort(x)
    x, g, h = x[order], g[order], h[order]
    left = np.cumsum(g)[:-1], np.cumsum(h)[:-1]
    right = np.cumsum(g[::-1])[-2::-1], np.cumsum(h[::-1])[-2::-1]
    apart = x[:-1] < x[1:]
    return ((x[:-1] + x[1:]) / 2)[apart], split_saving(*left, *right, reg_lambda)[apart]
