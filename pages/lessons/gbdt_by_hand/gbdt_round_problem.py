"""GBDT's first round on six rows: the start, a residual, the cut, the leaves and one step."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.regression_tree import best_cut, cut_error, grow
from ensemble_core.algorithms.residual_boosting import boost_residuals
from pages.course.problem import Steps

X = np.arange(1, 7)
CUTS = (2.5, 3.5, 4.5)


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    # Running totals of the residuals, such that every candidate's leaves are whole or halves.
    totals = rng.integers(1, [7, 7, 6, 7, 7]) * [1, 2, 3, 2, 1] * rng.choice([-1, 1])
    residuals = np.diff([0, *totals, 0])
    errors = sorted(cut_error(X, residuals, cut) for cut in X[:-1] + 0.5)
    is_clear = min(np.diff(errors)) >= 1 and best_cut(X[:, None], residuals) in [
        (0, c) for c in CUTS
    ]
    if not is_clear or np.abs(residuals).max() > 8:
        return None
    rate = float(rng.choice([0.1, 0.2, 0.3, 0.5]))
    return {"y": residuals + rng.integers(9, 16), "rate": rate, "row": rng.choice(X)}


def solve(step: Steps, y: np.ndarray, rate: float, row: int) -> None:
    step.table = {"x": list(X), "y": list(y)}
    start = step.number("start", y.mean(), 0, {"median": np.median(y), "total": y.sum()})
    residuals = y - start
    own_y = y[row - 1]
    slips = {"reversed": start - own_y, "own_y": own_y}
    own = step.number("residual", residuals[row - 1], 0, slips, own_y=own_y)
    cut = choose_cut(step, residuals)
    left = leaf(step, "left", residuals[cut > X], start, rate)
    right = leaf(step, "right", residuals[cut < X], start, rate)
    value = left if row < cut else right
    ((_, after),) = boost_residuals(X[:, None], y, lambda X, r: grow(X, r, 1), 1, rate)
    slips = {
        "no_rate": start + value,
        "no_start": rate * value,
        "rate_on_start": rate * (start + value),
        "subtracted": start - rate * value,
        "own_residual": start + rate * own,
        "from_y": own_y + rate * value,
    }
    step.number("after", after[row - 1], 2, slips, leaf=value)


def choose_cut(step: Steps, residuals: np.ndarray) -> float:
    errors = {cut: cut_error(X, residuals, cut) for cut in CUTS}
    best, middle, worst = sorted(CUTS, key=errors.__getitem__)
    jumps = np.abs(np.diff(residuals))[1:-1]
    slips = {"worst": worst} | ({"jump": middle} if jumps[CUTS.index(middle)] == max(jumps) else {})
    shown: dict[str, Any] = {"residuals": residuals}
    for name, cut in zip("abc", CUTS, strict=True):
        shown[f"means_{name}"] = [residuals[cut > X].mean(), residuals[cut < X].mean()]
        shown[f"error_{name}"] = errors[cut]
    return float(step.choice("cut", best, CUTS, slips, **shown))


def leaf(step: Steps, name: str, residuals: np.ndarray, start: float, rate: float) -> float:
    mean = residuals.mean()
    slips = {
        "fits_y": mean + start,
        "reversed": -mean,
        "summed": residuals.sum(),
        "early_rate": rate * mean,
    }
    return step.number(name, mean, 1, slips, residuals=residuals, rows=len(residuals))
