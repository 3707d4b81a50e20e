"""The share that a bag leaves out, and one row's out-of-bag prediction."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.out_of_bag import left_out_chance, out_of_bag_errors
from pages.course.problem import Steps

TREES = 7


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    m = rng.integers(5, 9)
    d = rng.integers(3, 6)
    y = rng.integers(2)
    bags = rng.integers(1, m + 1, (TREES, d))
    row = rng.integers(1, m + 1)
    has_seen = (bags == row).any(axis=1)
    # A tree that learnt from the row is sure of its class, as real trees are.
    for_truth = np.where(has_seen, rng.integers(8, 10, TREES), rng.integers(1, 10, TREES))
    jurors = for_truth[~has_seen]
    if not 2 <= len(jurors) <= 5 or 5 in jurors or 5 in (jurors.mean(), for_truth.mean()):
        return None
    answers = (for_truth if y else 10 - for_truth) / 10
    more = rng.integers(2, 4)
    return {"m": m, "d": d, "bags": bags, "row": row, "y": y, "answers": answers, "more": more}


def solve(
    step: Steps, m: int, d: int, bags: np.ndarray, row: int, y: int, answers: np.ndarray, more: int
) -> None:
    trees = np.arange(1, TREES + 1)
    draws = {f"draw_{at}": list(rows) for at, rows in enumerate(bags.T, start=1)}
    step.table = {"tree": list(trees), **draws, "answer": list(answers)}

    chance, pasting = (float(left_out_chance(m, d, puts_back)) for puts_back in (True, False))
    slips = {"pasting": pasting, "drawn": 1 - chance, "one_draw": 1 - 1 / m, "limit": np.exp(-1)}
    p = step.number("share", chance, 3, slips)
    step.number("never", p**more, 3, {"per_tree": p, "added": more * p})

    counts = np.sum(bags == row, axis=1)
    out = answers[counts == 0]
    inside = answers[counts > 0]
    slips = {"count_in_bag": len(inside), "count_all": TREES}
    step.number("jury", len(out), 0, slips, trees=trees[counts == 0])
    slips = {
        "all_trees": answers.mean(),
        "in_bag": inside.mean(),
        "over_all": out.sum() / TREES,
        "hard_vote": np.mean(out > 0.5),
    }
    mean = step.number("mean", out.mean(), 3, slips, terms=out)

    is_wrong = out_of_bag_errors(counts[:, None], 2 * answers[:, None] - 1, np.array([y]))[-1]
    verdict, other = ("wrong", "right") if is_wrong else ("right", "wrong")
    slip = "in_bag_verdict" if (answers.mean() > 0.5) != (mean > 0.5) else "threshold"
    step.choice("outcome", verdict, ("right", "wrong"), {slip: other}, predicted=int(mean > 0.5))
