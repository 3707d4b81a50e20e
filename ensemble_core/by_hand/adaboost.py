"""The hand-written AdaBoost, on scikit-learn's trees."""

from typing import Any, NamedTuple

import numpy as np

from ensemble_core.algorithms.adaboost import Round, adaboost, weighted_vote
from ensemble_core.by_hand.estimator import ScoringModel
from ensemble_core.data.datasets import Dataset, signed
from ensemble_core.ensembles.tree_sum import TreeSum
from ensemble_core.libraries.readers import leaf_finder, read_vote
from ensemble_core.libraries.scikit_learn import tree_model
from ensemble_core.settings import Settings


def boost_trees(
    X: np.ndarray,
    y: np.ndarray,
    n_estimators: int,
    learning_rate: float,
    num_leaves: int | None,
    seed: int,
) -> list[Round]:
    """y is -1 or +1. The trees get the seeds that AdaBoostClassifier would give them."""
    seeds = np.random.RandomState(seed)

    def fit_tree(weights: np.ndarray) -> Any:
        return tree_model(2, num_leaves, seeds.randint(2**31 - 1)).fit(X, y, sample_weight=weights)

    return adaboost(X, y, fit_tree, n_estimators, learning_rate)


class Boosted(NamedTuple):
    rounds: list[Round]

    def score(self, X: np.ndarray) -> np.ndarray:
        """P(class 1) - P(class 0), since AdaBoost's f(x) estimates half the log-odds."""
        return np.tanh(weighted_vote(self.rounds, X))


def two_class_adaboost(
    n_estimators: int, learning_rate: float, num_leaves: int | None, seed: int
) -> ScoringModel:
    def fit_one(X: np.ndarray, y: np.ndarray) -> Boosted:
        return Boosted(boost_trees(X, y, n_estimators, learning_rate, num_leaves, seed))

    return ScoringModel(fit_one, n_classes=2)


def adaboost_rounds(data: Dataset, settings: Settings) -> list[Round]:
    return settings.build(boost_trees, data.train.X, signed(data.train.y))


def read_rounds(rounds: list[Round]) -> TreeSum:
    trees = [read_vote(each.tree).scaled(each.alpha) for each in rounds]
    return TreeSum(trees, 2, log_odds=2, find_leaves=leaf_finder([each.tree for each in rounds]))


def read_two_class_adaboost(model: ScoringModel, data: Dataset) -> TreeSum:
    return read_rounds(model.members_[0].rounds)
