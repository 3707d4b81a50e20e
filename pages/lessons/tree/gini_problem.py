"""The impurity that one cut leaves."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.splits import gini
from pages.course.problem import Steps


def draw(rng: np.random.Generator) -> dict[str, Any]:
    n_rows = rng.integers(8, 11)
    return {"y": rng.integers(0, 2, n_rows), "cut": rng.integers(3, n_rows - 2) + 0.5}


def solve(step: Steps, y: np.ndarray, cut: float) -> None:
    x = np.arange(1, len(y) + 1)
    step.table = {"x": list(x), "y": list(y)}
    sides = {"left": y[x <= cut], "right": y[x > cut]}
    left, right = (side_impurity(step, name, labels) for name, labels in sides.items())
    m_left, m_right = map(len, sides.values())
    total = m_left * left + m_right * right
    slips = {"unweighted": (left + right) / 2, "added": left + right, "undivided": total}
    step.number("both", total / len(y), 3, slips, m_left=m_left, m_right=m_right, m=len(y))


def side_impurity(step: Steps, name: str, labels: np.ndarray) -> float:
    impurity = gini(np.bincount(labels, minlength=2))
    slips = {"no_two": impurity / 2, "share": labels.mean()}
    return step.number(name, impurity, 3, slips, ones=labels.sum(), rows=len(labels))
