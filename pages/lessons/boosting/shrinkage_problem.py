"""From a share to a score, through some rounds at a learning rate, and back to a probability."""

from typing import Any

import numpy as np
from scipy.special import expit

from ensemble_core.algorithms.losses import LogLoss
from ensemble_core.algorithms.shrinkage import running_scores
from pages.course.problem import Steps

ROUNDS = 4


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    tenths = rng.integers(-20, 21, ROUNDS)
    slowdown = rng.choice([2, 4, 5, 10])
    if not tenths.all():
        return None
    rate = rng.choice([0.1, 0.2, 0.4, 0.5])
    return {
        "m": 20,
        "ones": rng.choice([4, 5, 6, 7, 8, 12, 13, 14, 15, 16]),
        "corrections": tenths / 10,
        "rate": rate,
        "trees": rng.choice([40, 60, 80, 100, 200]),
        "slow": rate / slowdown,
    }


def solve(
    step: Steps, m: int, ones: int, corrections: np.ndarray, rate: float, trees: int, slow: float
) -> None:
    step.table = {"round": list(range(1, ROUNDS + 1)), "correction": list(corrections)}
    log_odds = LogLoss().start(np.arange(m) < ones)
    odds = ones / (m - ones)
    slips = {"share": ones / m, "odds": odds, "log_ten": np.log10(odds), "upside_down": -log_odds}
    start = step.number("start", log_odds, 2, slips, p=ones / m)

    head = corrections[0]
    rest = corrections[1:]
    slips = {
        "no_rate": start + head,
        "rate_on_start": rate * (start + head),
        "no_start": rate * head,
    }
    first = step.number("first", running_scores(start, corrections, rate)[0], 2, slips, tree=head)
    slips = {
        "no_rate": first + rest.sum(),
        "rate_on_start": rate * (first + rest.sum()),
        "no_start": rate * rest.sum(),
        "twice": first + rate * corrections.sum(),
        "averaged": first + rate * rest.mean(),
    }
    last = step.number("last", running_scores(first, rest, rate)[-1], 2, slips, terms=rest)

    slips = {"no_minus": expit(-last), "score": last}
    step.number("probability", expit(last), 2, slips, minus=-last)
    slips = {"fewer": trees * slow / rate, "as_many": trees}
    step.number("rounds", trees * rate / slow, 0, slips)
