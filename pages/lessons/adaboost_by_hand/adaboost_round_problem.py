"""One round of AdaBoost, from unequal weights."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.adaboost import best_alpha, reweight
from pages.course.problem import Steps

X = np.arange(1, 7)


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    weights = (1 + rng.multinomial(20 - len(X), rng.dirichlet(np.full(len(X), 2)))) / 20
    cut = rng.integers(2, 5) + 0.5
    left = int(rng.choice([-1, 1]))
    missed, also_missed, hit = rng.permutation(X)[:3]
    agreement = np.where(np.isin(X, [missed, also_missed]), -1, 1)
    # A real stump answers with the heavier label of each side.
    if min((weights * agreement)[side].sum() for side in (cut > X, cut < X)) < 0.01:
        return None
    y = agreement * np.where(cut > X, left, -left)
    stump = {"cut": cut, "left": left, "right": -left}
    return {"y": y, "weights": weights, **stump, "missed": missed, "hit": hit}


def solve(
    step: Steps,
    y: np.ndarray,
    weights: np.ndarray,
    cut: float,
    left: int,
    right: int,
    missed: int,
    hit: int,
) -> None:
    labels = ["plus" if label > 0 else "minus" for label in y]
    step.table = {"x": list(X), "y": labels, "w": list(weights)}
    agreement = y * np.where(cut > X, left, right)
    is_wrong = agreement < 0

    error = weights[is_wrong].sum()
    slips = {"counted": is_wrong.mean(), "count": is_wrong.sum(), "right_points": 1 - error}
    error = step.number("error", error, 2, slips, points=X[is_wrong], terms=weights[is_wrong])

    alpha = best_alpha(error)
    odds = (1 - error) / error
    slips = {
        "no_half": 2 * alpha,
        "log10": np.log10(odds) / 2,
        "log10_no_half": np.log10(odds),
        "upside_down": -alpha,
        "no_ln": odds / 2,
    }
    alpha = step.number("alpha", alpha, 3, slips)

    new_weights, z = reweight(weights, agreement, alpha)
    slips = {
        "swapped": reweight(weights, -agreement, alpha)[1],
        "old_total": 1,
        "one_part": error * np.exp(alpha),
        "no_weights": np.exp(alpha) + np.exp(-alpha),
    }
    step.number("z", z, 3, slips)

    for name, row in (("heavier", missed - 1), ("lighter", hit - 1)):
        slips = {
            "undivided": new_weights[row] * z,
            "swapped": weights[row] * np.exp(alpha * agreement[row]) / z,
            "no_factor": weights[row] / z,
        }
        step.number(name, new_weights[row], 3, slips, weight=weights[row])
