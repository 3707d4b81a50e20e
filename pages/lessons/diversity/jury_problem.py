"""The chance that a majority of three is right."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.jury import exactly_right, majority_accuracies
from pages.course.problem import Steps

TRENDS = ("higher", "same", "lower")


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    percent = int(rng.integers(25, 91))
    return None if percent == 50 else {"p": percent / 100}


def solve(step: Steps, p: float) -> None:
    q = 1 - p
    three = step.number("three", exactly_right(3, 3, p), 3, {"added": 3 * p, "one_juror": p})
    slips = {"one_order": p * p * q, "no_miss": 3 * p * p, "swapped": exactly_right(1, 3, p)}
    two = step.number("two", exactly_right(2, 3, p), 3, slips, q=q)
    slips = {"no_three": two, "no_two": three, "no_orders": two / 3 + three}
    step.number("majority", two + three, 3, slips)
    accuracies = majority_accuracies(p, 0, 11)
    trend, other = ("higher", "lower") if accuracies[11] > accuracies[3] else ("lower", "higher")
    step.choice("more", trend, TRENDS, {"same": "same", "reversed": other}, eleven=accuracies[11])
