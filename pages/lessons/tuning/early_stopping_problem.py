"""From the folds' losses to the round that is kept, another rate, and the score to report."""

from typing import Any

import numpy as np

from ensemble_core.algorithms.early_stopping import until_stopped
from pages.course.problem import Steps

ROUNDS = 10


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    """The mean rises once before the best round, and would fall further after the stop."""
    patience = rng.integers(2, 4)
    best = rng.integers(4, ROUNDS - patience)
    means = rng.integers(55, 70) - rng.integers(2, 5, ROUNDS).cumsum()
    blip = rng.integers(2, best - 1)
    means[blip] = means[blip - 1] + 1
    means[best : best + patience] = means[best - 1] + rng.permutation(3)[:patience] + 1
    means[best + patience :] = means[best - 1] - 1 - rng.permutation(ROUNDS - best - patience)
    offsets = rng.integers([1, -6], [6, -1], (ROUNDS, 2))
    losses = means[:, None] + np.column_stack([offsets, -offsets.sum(axis=1)])
    validation, test = rng.permutation(np.arange(30, 45))[:6].reshape(2, 3) / 100
    if test[validation.argmin()] <= max(test.min(), validation.min()):
        return None
    rate = rng.choice([0.2, 0.4, 0.5])
    return {
        "losses": losses / 100,
        "patience": patience,
        "asked": best + rng.integers(patience + 1),
        "rate": rate,
        "slow": rate / rng.choice([4, 5, 10]),
        "validation": validation,
        "test": test,
    }


def solve(
    step: Steps,
    losses: np.ndarray,
    patience: int,
    asked: int,
    rate: float,
    slow: float,
    validation: np.ndarray,
    test: np.ndarray,
) -> None:
    means = losses.mean(axis=1).round(2)
    row = losses[asked - 1]
    step.table = {
        "round": list(range(1, ROUNDS + 1)),
        **{f"fold_{j}": list(fold) for j, fold in enumerate(losses.T, start=1)},
        "mean": ["unknown" if k == asked else mean for k, mean in enumerate(means, start=1)],
    }
    step.number("mean", row.mean(), 3, {"sum": row.sum(), "best_fold": row.min()}, terms=row)

    seen, best = until_stopped(losses, patience)
    rise = np.argmax(np.diff(means) > 0) + 2
    slips = {"first_rise": rise, "not_reset": len(seen) - 1, "one_late": len(seen) + 1}
    stop = step.number("stop", len(seen), 0, slips, rise=rise, best=best, low=means[best - 1])
    slips = {"last": stop, "unseen": means.argmin() + 1, "before_rise": rise - 1}
    kept = step.number("kept", best, 0, slips, low=means[best - 1])

    slips = {"fewer": kept * slow / rate, "as_many": kept, "from_stop": stop * rate / slow}
    step.number("rounds", round(kept * rate / slow, 6), 0, slips)

    chosen = validation.argmin()
    slips = {"validation": validation.min(), "chosen_on_test": test.min()}
    step.number("report", test[chosen], 3, slips, winner="ABC"[chosen], low=validation.min())
