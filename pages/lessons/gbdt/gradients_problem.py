"""What the next tree learns under squared loss, absolute loss and log-loss."""

from typing import Any

import numpy as np
from scipy.special import expit

from ensemble_core.algorithms.losses import AbsoluteLoss, LogLoss, SquaredLoss
from pages.course.problem import Steps

N_ROWS = 5  # odd, so that the median is one of the rows
RESIDUALS = (-9, -7, -6, -5, -4, -3, 3, 4, 5, 6, 7, 9, 20)
SCORES = (-2.0, -1.5, -1.2, -0.8, -0.5, 0.5, 0.8, 1.2, 1.5, 2.0)


def draw(rng: np.random.Generator) -> dict[str, Any]:
    f = rng.integers(10, 21, N_ROWS)
    first, second = rng.choice(N_ROWS, 2, replace=False) + 1
    y = f + rng.choice(RESIDUALS, N_ROWS, replace=False)
    customer = {"label": int(rng.integers(2)), "score": float(rng.choice(SCORES))}
    return {"y": y, "f": f, "first": first, "second": second, **customer}


def solve(
    step: Steps, y: np.ndarray, f: np.ndarray, first: int, second: int, label: int, score: float
) -> None:
    step.table = {"row": list(range(1, len(y) + 1)), "y": list(y), "f": list(f)}
    residuals = SquaredLoss().negative_gradient(y, f)
    signs = AbsoluteLoss().negative_gradient(y, f)

    i = first - 1
    slips = {"uphill": -residuals[i], "answer": y[i], "loss": SquaredLoss().value(y, f)[i]}
    step.number("squared", residuals[i], 0, slips, y_i=y[i], f_i=f[i])

    i = second - 1
    slips = {"uphill": -signs[i], "residual": residuals[i], "answer": y[i]}
    step.number("absolute", signs[i], 0, slips, y_i=y[i], f_i=f[i], residual=residuals[i])

    slips = {"mean": residuals.mean(), "signs": signs.mean(), "median_y": np.median(y)}
    step.number("leaf", AbsoluteLoss().best_step(y, f), 0, slips, ordered=np.sort(residuals))

    slips = {"flipped": expit(-score), "odds": np.exp(score), "score": score}
    p = step.number("p", expit(score), 3, slips, minus_score=-score)

    target = LogLoss().negative_gradient(np.array(label), np.array(score))
    slips = {"uphill": p - label, "score_for_p": label - score, "answer": label}
    step.number("log", target, 3, slips)
