"""One row's prediction from two runs of ISLE, before and after the lasso."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.isle import method_at, plain_weights
from pages.course.problem import Steps

N_TREES = 4
N_FEATURES = 10
CONFUSED_WITH = {
    "bagging": {"features": "forest", "memory": "stochastic"},
    "forest": {"features": "bagging", "memory": "stochastic"},
    "stochastic": {"rows": "gbdt", "memory": "bagging"},
    "gbdt": {"rows": "stochastic", "memory": "bagging"},
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    """One run has ν = 0, and the other boosts."""
    nu_a, nu_b = rng.permutation([0, rng.choice([0.1, 0.2, 0.3])])
    start = 10 * rng.integers(2, 6)
    missed = rng.integers(5, 10) * rng.choice([-1, 1])
    trees_a, trees_b = missed + rng.integers(-4, 3, (2, N_TREES)) * np.sign(missed)
    return {
        "eta": 1.0 if nu_a and rng.random() < 0.5 else rng.choice([0.3, 0.5]),
        "tried": N_FEATURES if nu_a else rng.choice([N_FEATURES // 2, N_FEATURES]),
        "nu_a": nu_a,
        "nu_b": nu_b,
        "start": start,
        "y": start + missed,
        "trees_a": trees_a,
        "trees_b": trees_b,
        "intercept": start + rng.choice([-1, 1]),
        "alphas": rng.permutation([0, 0, *rng.choice(np.arange(2, 8), 2, replace=False)]) / 10,
    }


def solve(
    step: Steps,
    eta: float,
    tried: int,
    nu_a: float,
    nu_b: float,
    start: int,
    y: int,
    trees_a: np.ndarray,
    trees_b: np.ndarray,
    intercept: int,
    alphas: np.ndarray,
) -> None:
    step.table = {
        "tree": list(range(1, N_TREES + 1)),
        "a": list(trees_a),
        "b": list(trees_b),
        "alpha": list(alphas),
    }
    method = method_at(eta, nu_a, "all" if tried == N_FEATURES else "half")
    step.choice("method", method, list(CONFUSED_WITH), CONFUSED_WITH[method])

    residual = y - (start + nu_a * trees_a[0])
    slips = {"whole_tree": y - start - trees_a[0], "reversed": -residual}
    if nu_a:
        slips["unmoved"] = y - start
    step.number("residual", residual, 1, slips, tree=trees_a[0])

    before_the_lasso(step, "plain_a", start, trees_a, nu_a, eta)
    before_the_lasso(step, "plain_b", start, trees_b, nu_b, eta)

    total = alphas @ trees_a
    slips = {
        "no_intercept": total,
        "old_start": start + total,
        "weighted_twice": intercept + total * plain_weights(N_TREES, nu_a)[0],
    }
    alpha_1, alpha_2 = alphas[alphas != 0]
    tree_1, tree_2 = trees_a[alphas != 0]
    kept = {"alpha_1": alpha_1, "alpha_2": alpha_2, "tree_1": tree_1, "tree_2": tree_2}
    step.number("lasso", intercept + total, 2, slips, **kept)


def before_the_lasso(
    step: Steps, name: str, start: int, trees: np.ndarray, nu: float, eta: float
) -> None:
    weights = plain_weights(N_TREES, nu)
    slips = {"no_start": weights @ trees}
    if nu:
        slips |= {"no_rate": start + trees.sum(), "averaged": start + trees.mean()}
    else:
        slips |= {"summed": start + trees.sum(), "running": start}
    if eta not in (1, nu):
        slips["eta_as_weight"] = start + eta * trees.sum()
    step.number(name, start + weights @ trees, 2, slips, weight=weights[0])
