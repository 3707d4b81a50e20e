"""What the story shows: AdaBoost's vote on the twelve customers, and then on 350."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ensemble_core.algorithms.margins import staged_margins
from ensemble_core.arrays import Floats
from ensemble_core.by_hand.adaboost import boost_trees
from ensemble_core.data.datasets import signed
from ensemble_core.data.twelve import ON_A_PLANE
from pages.lessons.margins.experiment import DEFAULTS

SETTINGS = replace(DEFAULTS, n_estimators=200)
STUMPS = replace(DEFAULTS, n_estimators=50, num_leaves=2)


class SmallVote(NamedTuple):
    alphas: Floats
    agreement: Floats  # [round, customer]: 1 where that round's stump is right, and -1 where not
    margins: Floats  # [round, customer]


def small_vote() -> SmallVote:
    X, y = ON_A_PLANE.X, signed(ON_A_PLANE.y)
    rounds = STUMPS.build(boost_trees, X, y)
    alphas = np.array([each.alpha for each in rounds])
    agreement = np.array([y * each.tree.predict(X) for each in rounds])
    return SmallVote(alphas, agreement, staged_margins(agreement, alphas))


def largest_moves(margins: Floats) -> Floats:
    """How far any margin moved in each round, from the second on."""
    return np.abs(np.diff(margins, axis=0)).max(axis=1)
