"""The order in which LightGBM splits leaves, and a gradient sum under GOSS."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ensemble_core.algorithms.goss import goss_weights
from ensemble_core.algorithms.leaf_wise import leaf_wise, level_wise
from pages.course.problem import Steps

ROOT = 1  # it has been split already
LEAVES = tuple(range(2, 12))
BUDGET = 6
GOSS_ROWS = 100


def draw(rng: np.random.Generator) -> dict[str, Any]:
    deeper = np.sort(rng.choice([4, 5, 6, 7], 2, replace=False))
    return {
        "parents": np.repeat([ROOT, 2, 3, *deeper], 2),
        "gains": rng.choice(np.arange(1, 31), len(LEAVES), replace=False),
        "budget": BUDGET,
        "a": float(rng.choice([0.1, 0.2, 0.3, 0.4])),
        "b": float(rng.choice([0.05, 0.1, 0.2, 0.25])),
        "top": int(rng.choice([-1, 1]) * rng.integers(5, 10)),
        "drawn": float(rng.choice([-1, -0.5, 0.5, 1])),
    }


def solve(
    step: Steps,
    parents: np.ndarray,
    gains: np.ndarray,
    budget: int,
    a: float,
    b: float,
    top: int,
    drawn: float,
) -> None:
    step.table = {"leaf": list(LEAVES), "parent": list(parents), "gain": list(gains)}
    split_in_order(step, dict(zip(LEAVES, parents, strict=True)), gains, budget)

    weights = goss_weights(np.arange(GOSS_ROWS), a, b, np.random.default_rng(0))
    slips = {"over_b": 1 / b, "top_share": a / b, "upside_down": b / (1 - a)}
    weight = step.number("weight", weights.max(), 2, slips)
    slips = {
        "unweighted": top + drawn,
        "all_weighted": weight * (top + drawn),
        "no_top": weight * drawn,
        "over_b": top + drawn / b,
    }
    step.number("estimate", top + weight * drawn, 2, slips)


def split_in_order(step: Steps, parents: dict[int, int], gains: np.ndarray, budget: int) -> None:
    gain = {ROOT: 1} | dict(zip(LEAVES, gains, strict=True))

    def children(node: int) -> list[int]:
        # The table leaves out the leaves that gain nothing. Here they are all called 0.
        return [leaf for leaf in LEAVES if parents[leaf] == node] or [0, 0]

    def order(growth: Callable[..., list[int]], num_leaves: int) -> list[int]:
        return growth(ROOT, lambda leaf: gain.get(leaf, 0), children, num_leaves)[1:]

    splits = order(leaf_wise, budget)
    for at, name in enumerate(("first", "second", "third")):
        waiting = [leaf for leaf in LEAVES if leaf not in splits[:at]]
        present = [leaf for leaf in waiting if parents[leaf] in (ROOT, *splits[:at])]
        wrong = {"level": present[0], "unborn": max(waiting, key=gain.__getitem__)}
        slips = {slip: leaf for slip, leaf in wrong.items() if leaf != splits[at]}
        offers = [gain[leaf] for leaf in present]
        step.choice(name, splits[at], LEAVES, slips, present=present, offers=offers)

    taken = [gain[leaf] for leaf in splits]
    totals = {
        "level": sum(gain[leaf] for leaf in order(level_wise, budget)),
        "unborn": np.sort(gains)[-len(splits) :].sum(),
        "too_many": sum(gain[leaf] for leaf in order(leaf_wise, budget + 1)),
        "too_few": sum(taken[:-1]),
    }
    step.number("total", sum(taken), 0, totals, count=len(splits), splits=splits, taken=taken)
