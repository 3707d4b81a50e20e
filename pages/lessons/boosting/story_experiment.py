"""What the story shows: three stumps on the twelve customers, and then boosting on 350."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.algorithms.adaboost import weighted_vote
from ensemble_core.arrays import Floats, Ints
from ensemble_core.by_hand.adaboost import boost_trees
from ensemble_core.data.datasets import Dataset, signed
from ensemble_core.data.recipes import Rows
from ensemble_core.data.twelve import CORNERS, ON_A_PLANE
from ensemble_core.ensembles.scores import staged_errors
from ensemble_core.ensembles.surfaces import TILE_CELLS, Window, window_of
from ensemble_core.ensembles.tree_sum import TreeSum
from ensemble_core.libraries.scikit_learn import gbdt_model, tree_model
from ensemble_core.methods import METHODS
from ensemble_core.settings import Settings
from pages.lessons.boosting.experiment import DEFAULTS, STOPPING_DEFAULTS, with_validation

WINDOW = Window(*CORNERS)
POINTS = WINDOW.points(TILE_CELLS)
BEST_CUT = 5.5  # in visits
N_STUMPS = 3
SIZES = (1, 3, 5, 11, 20, 30, 50, 80, 120)
RACE = replace(DEFAULTS, learning_rate=1.0)  # plain AdaBoost, as on the twelve
NOISY = replace(STOPPING_DEFAULTS, noise=0.4)  # so that there is noise to memorise


class Judged(NamedTuple):
    """A model of the twelve customers."""

    regions: Floats  # its score over the plane: above 0 for "responds"
    missed: Ints  # the customers whom it gets wrong


def judged(score: Callable[[Floats], Floats]) -> Judged:
    X, y = ON_A_PLANE
    return Judged(score(POINTS), np.flatnonzero((score(X) > 0) != y))


def cut_at(visits: float) -> Judged:
    return judged(lambda X: signed(X[:, 0] > visits))


def attentive_stump(times: int) -> tuple[Floats, Judged]:
    """How often each customer counts, and the stump that is fitted to those counts."""
    X, y = ON_A_PLANE
    counts = np.ones(len(y))
    counts[cut_at(BEST_CUT).missed] = times
    stump = RACE.build(tree_model, 2).fit(X, signed(y), sample_weight=counts)
    return counts, judged(stump.predict)


class SmallRound(NamedTuple):
    counts: Floats  # how much each customer counts for this round's stump; 1 on average
    stump: Judged
    vote: Judged  # of the stumps so far


def small_rounds() -> list[SmallRound]:
    X, y = ON_A_PLANE
    rounds = RACE.build(boost_trees, X, signed(y), n_estimators=N_STUMPS)
    counts = [np.ones(len(y)), *(len(y) * each.weights for each in rounds)]

    def vote_of(k: int) -> Judged:
        return judged(lambda rows: np.sign(weighted_vote(rounds[:k], rows)))

    return [
        SmallRound(counts[k], judged(each.tree.predict), vote_of(k + 1))
        for k, each in enumerate(rounds)
    ]


class Standing(NamedTuple):
    regions: Floats
    accuracy: float  # on fresh rows


def standings(method: str, data: Dataset, settings: Settings) -> dict[int, Standing]:
    """Of "bagging" or "adaboost", with each of SIZES trees."""
    model = METHODS[method].fit(data, settings)
    assert isinstance(model, TreeSum)
    scores = model.staged_scores(window_of(data).points(TILE_CELLS), SIZES)
    errors = staged_errors(model, data, SIZES)["fresh"]
    return {
        size: Standing(score.astype(np.float32), 1 - float(error))
        for size, score, error in zip(SIZES, scores, errors, strict=True)
    }


def squared_errors(model: Any, rows: Rows) -> Floats:
    """Of the predicted probability, after each round. Log-loss is not taught until later."""
    staged = model.staged_predict_proba(rows.X)
    return np.array([np.mean((chances[:, 1] - rows.y) ** 2) for chances in staged])


def fresh_curve(data: Dataset, settings: Settings) -> Floats:
    return squared_errors(settings.build(gbdt_model, 2).fit(*data.train), data.splits["fresh"])


def held_out_curves(data: Dataset, settings: Settings) -> dict[str, Floats]:
    splits = with_validation(data, settings.seed)
    model = settings.build(gbdt_model, 2).fit(*splits["train"])
    return {name: squared_errors(model, rows) for name, rows in splits.items()}


def best_round(errors: Floats) -> int:
    return int(errors.argmin()) + 1
