"""A rule ensemble's prediction for one row, and one rule's support and importance."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.rules import holds
from pages.course.problem import Steps

N_ROWS = 8
LISTS = ("r1", "r2", "r3", "r12", "r13", "r23", "r123")


def rules_from(a: float, b: float, c: float, d: float, e: float) -> list[Any]:
    return [((0, True, a), (1, False, b)), ((0, False, c), (1, True, d)), ((0, True, e),)]


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    X = np.column_stack([rng.permutation(9)[:N_ROWS] + 1 for _ in range(2)])
    cuts = dict(zip("abcde", rng.integers([2, 4, 4, 2, 3], [6, 8, 8, 6, 7]) + 0.5, strict=True))
    row = rng.integers(1, N_ROWS + 1)
    rules = rules_from(**cuts)
    if not any(holds(rule, X)[row - 1] for rule in rules) or holds(rules[0], X).sum() < 2:
        return None
    signs = rng.permutation([1, -1, rng.choice([-1, 1])])
    w1, w2, w3 = signs * rng.choice(np.arange(2, 10), 3, replace=False)
    weights = {"intercept": 10 * rng.integers(2, 6), "w1": w1, "w2": w2, "w3": w3}
    return {"X": X, "row": row, **weights, **cuts}


def solve(
    step: Steps, X: np.ndarray, row: int, intercept: int, w1: int, w2: int, w3: int, **cuts: float
) -> None:
    step.table = {"row": list(range(1, N_ROWS + 1)), "x1": list(X[:, 0]), "x2": list(X[:, 1])}
    rules = rules_from(**cuts)
    weights = np.array([w1, w2, w3])
    both = np.column_stack([holds(rule, X) for rule in rules])
    either = np.column_stack([np.any([holds([c], X) for c in rule], axis=0) for rule in rules])
    met = both[row - 1]
    x1, x2 = X[row - 1]
    slips: dict[str, Any] = {"or": list_name(either[row - 1])}
    if met.sum() > 1:
        slips["first_only"] = f"r{met.argmax() + 1}"
    step.choice("holding", list_name(met), LISTS, slips, x1=x1, x2=x2)

    paid = weights[met]
    slips = {"no_intercept": paid.sum(), "every_rule": intercept + weights.sum()}
    if len(paid) > 1:
        slips["averaged"] = intercept + paid.mean()
    step.number("prediction", intercept + paid.sum(), 0, slips, amounts=[intercept, *paid])

    inside = both[:, 0]
    slips = {"or_support": either[:, 0].mean(), "count": inside.sum()}
    rows = np.flatnonzero(inside) + 1
    support = step.number("support", inside.mean(), 3, slips, rows=rows, count=len(rows))

    variance = support * (1 - support)
    slips = {"no_root": abs(w1) * variance, "no_weight": np.sqrt(variance)}
    if w1 < 0:
        slips["signed"] = w1 * np.sqrt(variance)
    step.number("importance", abs(w1) * np.sqrt(variance), 1, slips, size=abs(w1))


def list_name(met: np.ndarray) -> str:
    return "r" + "".join(map(str, np.flatnonzero(met) + 1))
