"""A receipt added up to a probability; then recall and precision at a threshold, and the top N."""

from typing import Any

import numpy as np
from scipy.special import expit

from ensemble_core.algorithms.thresholds import confusion, found_in_top, rates
from pages.course.problem import Steps

N_ROWS = 10


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    amounts = rng.permutation([1, 1, -1]) * rng.choice(np.arange(2, 15), 3, replace=False) / 10
    base = -rng.integers(12, 26) / 10
    at = rng.choice([0.2, 0.25, 0.3, 0.35])
    p = rng.choice(np.arange(2, 80, 3), N_ROWS, replace=False) / 100
    actual = rng.random(N_ROWS) < p + 0.1
    found, missed, false_alarms, _ = confusion(p, actual, at, np.ones(N_ROWS))
    if at in p or not (found and missed and false_alarms) or actual.sum() > 5:
        return None
    parts = dict(zip(("months", "fee", "calls"), amounts, strict=True))
    return {"base": base, **parts, "p": p, "actual": actual, "at": at, "n": rng.integers(3, 5)}


def solve(
    step: Steps, base: float, p: np.ndarray, actual: np.ndarray, at: float, n: int, **parts: float
) -> None:
    step.table = {
        "row": list(range(1, N_ROWS + 1)),
        "p": list(p),
        "actual": ["left" if has_left else "stayed" for has_left in actual],
    }
    amounts = np.array(list(parts.values()))
    once = np.ones(N_ROWS)
    slips = {"no_base": amounts.sum(), "unsigned": base + np.abs(amounts).sum()}
    score = step.number("score", base + amounts.sum(), 1, slips, amounts=[base, *amounts])

    slips = {"other_class": expit(-score), "odds": np.exp(score)}
    step.number("probability", expit(score), 2, slips, minus=-score)

    counts = confusion(p, actual, at, once)
    flagged = counts.found + counts.false_alarms
    leavers = counts.found + counts.missed
    slips = {"all_flagged": flagged, "half": confusion(p, actual, 0.5, once).found}
    step.number("found", counts.found, 0, slips, rows=np.flatnonzero(p >= at) + 1)

    rate = rates(counts)
    slips = {"gave_precision": rate["precision"], "all_rows": counts.found / N_ROWS}
    step.number("recall", rate["recall"], 2, slips, missed=counts.missed)

    slips = {"gave_recall": rate["recall"], "accuracy": rate["accuracy"]}
    step.number("precision", rate["precision"], 2, slips, false_alarms=counts.false_alarms)

    reached = found_in_top(p, actual, n, once)
    slips = {"over_calls": reached / n, "unsorted": actual[:n].sum() / leavers}
    rows = np.argsort(-p)[:n] + 1
    step.number("top", reached / leavers, 2, slips, rows=rows, reached=reached, leavers=leavers)
