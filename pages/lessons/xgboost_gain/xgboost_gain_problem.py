"""One split of XGBoost under log-loss, from the rows' g and h to the verdict."""

from typing import Any

import numpy as np
from scipy.special import logit

from ensemble_core.algorithms.losses import log_derivatives
from ensemble_core.algorithms.xgboost_gain import best_weight, loss_saved, split_saving
from pages.course.problem import Steps

N_ROWS = 5
LEAST_SAVING = 0.15  # so that it is γ that decides
LEAST_GAIN = 0.05  # in size, so that rounding cannot turn the verdict


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    y = rng.integers(0, 2, N_ROWS)
    p = rng.integers(2, 9, N_ROWS) / 10
    cut = rng.choice([2.5, 3.5])
    reg_lambda = int(rng.choice([1, 2]))
    gamma = float(rng.choice([0.1, 0.2, 0.3, 0.5, 0.8]))
    (g_L, h_L), (g_R, h_R) = sides(y, p, cut)
    saving = split_saving(g_L.sum(), h_L.sum(), g_R.sum(), h_R.sum(), reg_lambda)
    if saving < LEAST_SAVING or abs(saving - gamma) < LEAST_GAIN:
        return None
    return {"y": y, "p": p, "cut": cut, "reg_lambda": reg_lambda, "gamma": gamma}


def sides(y: np.ndarray, p: np.ndarray, cut: float) -> list[tuple[np.ndarray, np.ndarray]]:
    """The rows' g and h, on the left and on the right."""
    goes_left = np.arange(1, len(y) + 1) < cut
    return [log_derivatives(y[side], logit(p[side])) for side in (goes_left, ~goes_left)]


def solve(
    step: Steps, y: np.ndarray, p: np.ndarray, cut: float, reg_lambda: int, gamma: float
) -> None:
    step.table = {"x": list(range(1, len(y) + 1)), "y": list(y), "p": list(p)}
    (g_L, h_L), (g_R, h_R) = sides(y, p, cut)
    G_R = g_R.sum()
    H_R = h_R.sum()
    slips = {"downhill": -g_L.sum(), "mean": g_L.mean(), "all_rows": g_L.sum() + G_R}
    G_L = step.number("G_L", g_L.sum(), 2, slips, g=g_L)
    slips = {"counted": len(h_L), "mean": h_L.mean(), "all_rows": h_L.sum() + H_R}
    H_L = step.number("H_L", h_L.sum(), 2, slips, h=h_L)
    leaf_weight(step, "w_L", G_L, H_L, reg_lambda)
    leaf_weight(step, "w_R", G_R, H_R, reg_lambda, g=g_R, h=h_R, G_R=G_R, H_R=H_R)

    G = np.array([G_L, G_R, G_L + G_R])
    H = np.array([H_L, H_R, H_L + H_R])
    left, right, parent = 2 * loss_saved(G, H, reg_lambda)
    saving = split_saving(G_L, H_L, G_R, H_R, reg_lambda)
    squares = np.array([g_L @ g_L, g_R @ g_R, -g_L @ g_L - g_R @ g_R])
    slips = {
        "no_lambda": split_saving(G_L, H_L, G_R, H_R, 0) - gamma,
        "no_half": 2 * saving - gamma,
        "no_gamma": saving,
        "dump": 2 * saving,
        "no_parent": (left + right) / 2 - gamma,
        "squares": (squares / (H + reg_lambda)).sum() / 2 - gamma,
    }
    terms = {"left": left, "right": right, "parent": parent}
    gain = step.number("gain", saving - gamma, 2, slips, G_R=G_R, H_R=H_R, G=G[2], H=H[2], **terms)

    verdict, other = ("yes", "no") if gain > 0 else ("no", "yes")
    slip = "negative" if gain < 0 else "gamma_twice" if gain <= gamma else "positive"
    step.choice("split", verdict, ("yes", "no"), {slip: other})


def leaf_weight(step: Steps, name: str, G: float, H: float, reg_lambda: int, **shown: Any) -> None:
    weight = best_weight(G, H, reg_lambda)
    step.number(name, weight, 2, {"no_minus": -weight, "no_lambda": best_weight(G, H, 0)}, **shown)
