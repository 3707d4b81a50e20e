"""What the story shows: unlike models on the twelve customers, and then on 350."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import VotingClassifier

from ensemble_core.algorithms.voting import answer_of, hard_vote
from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset
from ensemble_core.data.twelve import CORNERS, ON_A_PLANE
from ensemble_core.ensembles.surfaces import CELLS, Window
from ensemble_core.libraries.scikit_learn import linear_model, svm_model, tree_model
from pages.lessons.voting.experiment import DEFAULTS, TRIO, Ledger, Opinions, neighbour_model

WINDOW = Window(*CORNERS)
NEWCOMERS = {"m": (6, 48), "n": (5, 22), "p": (9, 53), "q": (8, 18)}  # visits, days
SMALL_TREE = 3  # leaves: a full tree would give only 0 or 1
DAYS_IN = {"days": 1, "weeks": 7, "months": 30}
SCORE_EDGES = np.arange(-2, 2.1, 0.5)


def small_model(member: str) -> Any:
    return {
        "linear": linear_model(2, DEFAULTS.reg_lambda),
        "svm": svm_model(2, calibrated=True),
        "tree": tree_model(2, SMALL_TREE, DEFAULTS.seed),
        "neighbour": neighbour_model(),
    }[member]


def asked(members: tuple[str, ...], X: Floats) -> Floats:
    """A row of probabilities for each member, which has learned from the twelve."""
    return np.array([small_model(m).fit(*ON_A_PLANE).predict_proba(X)[:, 1] for m in members])


def small_regions(members: tuple[str, ...]) -> Floats:
    return asked(members, WINDOW.points(CELLS)).astype(np.float32)


def small_ballots(members: tuple[str, ...], spot: tuple[int, int]) -> Floats:
    return asked(members, np.array([spot]))[:, 0]


def library_vote(spot: tuple[int, int], weights: tuple[int, ...]) -> float:
    members = [(member, small_model(member)) for member in TRIO.members]
    model = VotingClassifier(members, voting="soft", weights=weights).fit(*ON_A_PLANE)
    return float(model.predict_proba([spot])[0, 1])


def neighbour_regions(unit: str) -> tuple[Floats, Floats]:
    """With the time since the last order in this unit: as it is, and standardised."""
    divisors = np.array([1, DAYS_IN[unit]])
    X, y = ON_A_PLANE
    raw, scaled = (
        model.fit(X / divisors, y).predict(WINDOW.points(CELLS) / divisors).astype(np.float32)
        for model in (neighbour_model()[-1], neighbour_model())
    )
    return raw, scaled


class Calibration(NamedTuple):
    scores: Floats  # in rising order
    probabilities: Floats
    group_scores: Floats  # the mean, in each group of fresh rows with similar scores
    group_shares: Floats  # of class 1


def calibration_on(data: Dataset) -> Calibration:
    X, y = data.splits["fresh"]
    scores = svm_model(2).fit(*data.train).decision_function(X)
    probabilities = svm_model(2, calibrated=True).fit(*data.train).predict_proba(X)[:, 1]
    groups = np.digitize(scores, SCORE_EDGES[1:-1])
    means = np.array([(scores[groups == g].mean(), y[groups == g].mean()) for g in set(groups)])
    order = scores.argsort()
    return Calibration(scores[order], probabilities[order], means[:, 0], means[:, 1])


class Contest(NamedTuple):
    """A hard vote against its members."""

    regions: Floats  # a row of probabilities for each member
    ledger: Ledger


def contest(data: Dataset, *members: Opinions) -> Contest:
    y = data.splits["fresh"].y
    ballots = np.array([member["fresh"] for member in members])
    ledger = Ledger(answer_of(ballots) == y, answer_of(hard_vote(ballots)) == y)
    return Contest(np.array([member["grid"] for member in members]), ledger)
