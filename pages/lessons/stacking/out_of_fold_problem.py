"""Which model may predict a row, a column of out-of-fold predictions, and the stack's output."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import expit

from ensemble_core.algorithms.stacking import Scores, member_scores
from pages.course.problem import Steps

FOLDS = (1, 2, 3)
ROWS = 2 * len(FOLDS)


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    places = rng.choice(np.arange(1, 31), ROWS + 1, replace=False)
    x = np.sort(places[:ROWS])
    y = rng.permutation([0, 1] * (ROWS // 2))
    if any(len(set(abs(x - place))) < ROWS for place in places):
        return None
    folds = rng.permutation(FOLDS * 2)
    row = rng.integers(ROWS)
    # Each must be nearest to a row of the held-out fold, or the wrong model would do as well.
    neighbours = np.argsort(abs(x - x[row]))[1], abs(x - places[-1]).argmin()
    if any(folds[neighbour] != folds[row] for neighbour in neighbours):
        return None
    return {
        "x": x,
        "y": y,
        "folds": folds,
        "at": x[row],
        "new": places[-1],
        "t1": rng.integers(1, 10) / 10,
        "a0": -rng.integers(2, 6) / 2,
        "a1": rng.integers(2, 5),
        "a2": rng.integers(1, 4) / 2,
    }


def solve(
    step: Steps,
    x: np.ndarray,
    y: np.ndarray,
    folds: np.ndarray,
    at: int,
    new: int,
    t1: float,
    a0: float,
    a1: float,
    a2: float,
) -> None:
    step.table = {"x": list(x), "y": list(y), "fold": list(folds)}
    row = x.tolist().index(at)
    places = x.tolist()
    fold = folds[row]
    models = [*(f"without_{k}" for k in FOLDS), "all"]
    allowed = f"without_{fold}"
    step.choice("model", allowed, models, {m: m for m in models if m != allowed}, fold=fold)

    copied, ignoring_folds = (copied_rows(x, parts, new) for parts in (folds, np.arange(ROWS)))
    sources = copied["out_of_fold"]
    others = x[folds != fold]
    slips = {"itself": at, "same_fold": places[ignoring_folds["out_of_fold"][row]]}
    step.choice("copied", places[sources[row]], places, slips, others=others)
    hits, loose_hits = (np.sum(y[each["out_of_fold"]] == y) for each in (copied, ignoring_folds))
    slips = {"leak": ROWS, "folds_ignored": loose_hits}
    step.number("hits", hits, 0, slips, sources=x[sources], predictions=y[sources])

    source = copied["new"][0]
    slips = {"fold_model": others[abs(others - new).argmin()]}
    step.choice("refitted", places[source], places, slips, t2=y[source])
    total = a1 * t1 + a2 * y[source]
    slips = {
        "no_constant": total,
        "no_weights": a0 + t1 + y[source],
        "averaged": a0 + total / (a1 + a2),
        "other_class": a0 + a1 * t1 + a2 * (1 - y[source]),
    }
    score = step.number("score", a0 + total, 2, slips, t2=y[source])
    slips = {"no_minus": expit(-score), "score": score}
    step.number("probability", expit(score), 2, slips, minus=-score)


def copied_rows(x: np.ndarray, folds: np.ndarray, new: int) -> Scores:
    """1-NN with row numbers for labels, so that it tells which row it copies."""

    def fit(known: np.ndarray, rows: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        return lambda asked: rows[abs(asked[:, None] - known).argmin(axis=1)]

    splits = [(folds != k, folds == k) for k in set(folds)]
    return member_scores(fit, x, np.arange(ROWS), splits, {"new": np.array([new])})
