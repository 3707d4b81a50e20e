"""The better of two cuts for a regression tree."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.regression_tree import cut_error, grow, squared_error
from pages.course.problem import Steps

x = np.arange(1, 8)
# The first cut leaves three rows or more on each side, so that a median can differ from the mean.
CUTS = ((3.5, 2.5), (3.5, 4.5), (3.5, 5.5), (4.5, 2.5), (4.5, 3.5), (4.5, 5.5))


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    first, second = CUTS[rng.integers(len(CUTS))]
    is_high = (x > rng.choice([first, second])) == rng.integers(2)
    tables = rng.integers(1, 8, (200, len(x))) + rng.integers(4, 8) * is_high
    for cut in (first, second):
        for side in (x <= cut, x > cut):
            tables = tables[tables[:, side].sum(axis=1) % side.sum() == 0]  # whole means
    return {"y": tables[0], "first": first, "second": second} if len(tables) else None


def solve(step: Steps, y: np.ndarray, first: float, second: float) -> None:
    step.table = {"x": list(x), "y": list(y)}
    for name, side in (("left", x <= first), ("right", x > first)):
        leaf = y[side]
        mean = grow(x[side, None], leaf, depth=0).mean
        slips = {"median": np.median(leaf), "total": leaf.sum()}
        step.number(name, mean, 0, slips, values=leaf, rows=len(leaf))
    errors = {
        first: error_of(step, "first_error", y, first),
        second: error_of(step, "second_error", y, second),
    }
    better, worse = sorted(errors, key=errors.__getitem__)
    is_tied = errors[better] == errors[worse]  # then the slip is no slip, and the draw is refused
    slips = {"larger": better if is_tied else worse}
    step.choice("better", better, sorted(errors), slips, least=errors[better], most=errors[worse])


def error_of(step: Steps, name: str, y: np.ndarray, cut: float) -> float:
    left = y[x <= cut]
    right = y[x > cut]
    misses = [side - side.mean() for side in (left, right)]
    error = cut_error(x, y, cut)
    slips = {
        "not_squared": np.abs(np.concatenate(misses)).sum(),
        "cancelled": 0,
        "averaged": error / len(y),
        "left_only": squared_error(left),
        "right_only": squared_error(right),
        "one_mean": squared_error(y),
    }
    shown: dict[str, Any] = {}
    for side, values, missed in zip(("left", "right"), (left, right), misses, strict=True):
        shown |= {
            f"{side}_mean": values.mean(),
            f"{side}_misses": missed,
            f"{side}_squares": missed**2,
            f"{side}_error": squared_error(values),
        }
    return step.number(name, error, 0, slips, **shown)
