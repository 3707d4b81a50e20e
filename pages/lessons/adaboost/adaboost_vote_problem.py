"""The weighted vote of five stumps, on two points."""

from typing import Any, NamedTuple

import numpy as np

from ensemble_core.algorithms.adaboost import Round, weighted_vote
from pages.course.problem import Steps

N_STUMPS = 5


class Stump(NamedTuple):
    feature: int
    cut: float
    below: int  # its answer below the cut

    def predict(self, X: np.ndarray) -> np.ndarray:
        return np.where(X[:, self.feature] < self.cut, self.below, -self.below)


def draw(rng: np.random.Generator) -> dict[str, Any] | None:
    stumps = [
        Stump(int(place % 2), float(place // 2 + 2.5), int(rng.choice([-1, 1])))
        for place in rng.permutation(12)[:N_STUMPS]
    ]
    alphas = rng.choice(np.arange(2, 20), N_STUMPS, replace=False) / 20
    points = rng.integers(1, 10, (2, 2))
    answers = np.array([stump.predict(points) for stump in stumps])
    scores = alphas @ answers
    heads = answers.sum(axis=0)
    # The weights overturn one majority of the two, so neither trusting nor doubting it pays.
    if np.sum(scores * heads < 0) != 1 or np.abs(scores).min() < 0.01:
        return None
    return {"stumps": stumps, "alphas": alphas, "a": points[0], "b": points[1]}


def solve(
    step: Steps, stumps: list[Stump], alphas: np.ndarray, a: np.ndarray, b: np.ndarray
) -> None:
    step.table = {
        "t": range(1, len(stumps) + 1),
        "feature": [f"x{stump.feature + 1}" for stump in stumps],
        "cut": [stump.cut for stump in stumps],
        "side": ["below" if stump.below > 0 else "above" for stump in stumps],
        "alpha": list(alphas),
    }
    rounds = [  # a vote reads only each round's tree and α
        Round(stump, np.nan, alpha, np.nan, np.empty(0))
        for stump, alpha in zip(stumps, alphas, strict=True)
    ]
    for name, point in (("a", a[None]), ("b", b[None])):
        answers = np.concatenate([stump.predict(point) for stump in stumps])
        score = weighted_vote(rounds, point)[0]
        slips = {
            "unweighted": answers.sum(),
            "plus_only": alphas[answers > 0].sum(),
            "unsigned": alphas.sum(),
            "reversed": -score,
            "divided": score / alphas.sum(),
        }
        step.number(f"score_{name}", score, 2, slips, answers=answers, terms=alphas * answers)
        right, wrong = ("plus", "minus") if score > 0 else ("minus", "plus")
        slip = "majority" if score * answers.sum() < 0 else "sign"
        step.choice(f"class_{name}", right, ("plus", "minus"), {slip: wrong})
