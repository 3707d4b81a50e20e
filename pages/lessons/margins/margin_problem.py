"""The margins of four points under a weighted vote, and the least of them."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.margins import staged_margins
from pages.course.problem import Steps

POINTS = "abcd"
N_TREES = 4
TOTALS = (20, 25, 50)  # of α, in tenths: each divides into whole hundredths


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    tenths = 1 + rng.multinomial(rng.choice(TOTALS) - N_TREES, rng.dirichlet(np.full(N_TREES, 4)))
    y = rng.permutation([1, 1, -1, -1])
    agreement = rng.choice([1, -1], (N_TREES, len(POINTS)), p=[0.65, 0.35])
    leads = tenths @ agreement
    are_distinct = len({0, *leads}) > len(POINTS) and len(set(tenths)) == N_TREES
    if not are_distinct or np.any(agreement.sum(axis=1) < 0) or np.sum(leads < 0) > 1:
        return None
    return {"y": y, "answers": agreement * y, "alphas": tenths / 10}


def solve(step: Steps, y: np.ndarray, answers: np.ndarray, alphas: np.ndarray) -> None:
    signs = {"y": y} | {f"g{t}": tree for t, tree in enumerate(answers, start=1)}
    step.table = {"point": list(POINTS)} | {
        name: ["plus" if sign > 0 else "minus" for sign in line] for name, line in signs.items()
    }
    margins = staged_margins(answers * y, alphas)[-1]
    total = alphas.sum()
    for name, label, votes, margin in zip(POINTS, y, answers.T, margins, strict=True):
        slips = {
            "undivided": margin * total,
            "by_trees": margin * total / len(alphas),
            "share": (1 + margin) / 2,
            "unweighted": label * votes.mean(),
            "no_label" if label < 0 else "reversed": -margin,
        }
        step.number(name, margin, 2, slips, label=label, terms=alphas * votes, total=total)
    slips = {"mean": margins.mean(), "largest": margins.max()}
    if (nearest := margins[np.abs(margins).argmin()]) > margins.min():
        slips["nearest_zero"] = nearest
    step.number("least", margins.min(), 2, slips, margins=margins)
