"""Hard, soft and weighted votes on one row."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.voting import answer_of, hard_vote, soft_vote
from pages.course.problem import Steps

MEMBERS = 5
PROBABILITIES = [twentieths / 20 for twentieths in range(1, 20) if twentieths != 10]
OUTCOMES = ("neither", "soft", "weighted", "both")  # which votes answer class 1
CLEAR = 0.02  # of 0.5, so that no accepted reply lies on the other side


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    p = rng.choice(PROBABILITIES, MEMBERS, replace=False)
    w = rng.integers(1, 5, MEMBERS)
    supports = np.array([hard_vote(p), soft_vote(p), soft_vote(p, w.tolist())])
    is_disputed = len(set(answer_of(supports))) > 1
    return {"p": p, "w": w} if is_disputed and np.all(abs(supports - 0.5) > CLEAR) else None


def solve(step: Steps, p: np.ndarray, w: np.ndarray) -> None:
    step.table = {"member": list(range(1, len(p) + 1)), "p": list(p), "w": list(w)}
    answers = answer_of(p).astype(int)
    hard = int(answer_of(hard_vote(p)))
    step.choice("hard", hard, (0, 1), {"minority": 1 - hard}, answers=answers)
    slips = {"total": p.sum(), "share": hard_vote(p), "median": np.median(p)}
    soft = step.number("soft", soft_vote(p), 2, slips, total=p.sum(), count=len(p))
    total = w @ p
    slips = {"undivided": total, "by_count": total / len(p), "unweighted": soft}
    shown = {"products": w * p, "total": total, "weights": w.sum()}
    weighted = step.number("weighted", soft_vote(p, w.tolist()), 2, slips, **shown)
    place = int(answer_of(np.array([soft, weighted])) @ [1, 2])
    step.choice("classes", OUTCOMES[place], OUTCOMES, {"reversed": OUTCOMES[3 - place]})
