"""The variance of a forest's mean, its floor, and whether fewer features per split pay."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.tree_correlation import Spread
from pages.course.problem import Steps


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    var_a = rng.integers(4, 13)
    rho_a = rng.integers(3, 9)
    var_b = var_a + rng.integers(1, 9)
    rho_b = rho_a - rng.integers(1, 4)
    if rho_b < 1 or var_a * rho_a == var_b * rho_b:
        return None
    trees = rng.choice([4, 5, 10, 20])
    return {"var_a": var_a, "rho_a": rho_a / 10, "var_b": var_b, "rho_b": rho_b / 10, "K": trees}


def solve(step: Steps, var_a: int, rho_a: float, var_b: int, rho_b: float, K: int) -> None:
    step.table = {"forest": ["a", "b"], "variance": [var_a, var_b], "correlation": [rho_a, rho_b]}
    a = Spread(var_a, rho_a)
    b = Spread(var_b, rho_b)
    variance_of_mean(step, "mean_a", a, K)
    slips = {"zero": 0, "rho_alone": rho_a, "other_part": var_a - a.floor}
    step.number("floor", a.floor, 2, slips)
    variance_of_mean(step, "mean_b", b, K)
    winner, slip = ("a", {"only_rho": "b"}) if a.floor < b.floor else ("b", {"only_trees": "a"})
    step.choice("winner", winner, ("a", "b"), slip, floor_b=b.floor)


def variance_of_mean(step: Steps, name: str, spread: Spread, n_trees: int) -> None:
    variance, correlation = spread
    slips = {
        "independent": variance / n_trees,
        "floor_alone": spread.floor,
        "whole_variance": spread.floor + variance / n_trees,
        "undivided": variance,
        "squared": Spread(variance**2, correlation).of_mean(n_trees),
    }
    step.number(name, spread.of_mean(n_trees), 2, slips)
