"""AdaBoost for two classes, written out. Labels are ±1."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
from sklearn import config_context
from sklearn.tree import DecisionTreeClassifier

from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset
from ensemble_core.settings import Settings, tree_size
from ensemble_core.stumps import WeakLearner, gini_stumps
from ensemble_core.trees import Tree, read_tree

LEAST_WEIGHT = np.finfo(float).eps  # scikit-learn's floor, which keeps every row in play


class Stop(StrEnum):
    """Why boosting ended."""

    FINISHED = "finished"  # every round was played
    PERFECT = "perfect"  # a tree made no mistake, so no weight can move
    CHANCE = "chance"  # the best tree did no better than a coin


@dataclass(frozen=True)
class Round:
    tree: Tree  # G_t
    weights: Floats  # w, which the tree was fitted to
    error: float  # e_t
    alpha: float  # α_t
    normaliser: float  # Z_t


@dataclass(frozen=True)
class Boosted:
    rounds: list[Round]
    weights: Floats  # after the last round
    stop: Stop

    def score(self, X: Floats) -> Floats:
        """f(x) = Σ α_t G_t(x). Its sign is the prediction."""
        return sum((r.alpha * r.tree.predict(X) for r in self.rounds), np.zeros(len(X)))


def adaboost(X: Floats, y: Floats, learner: WeakLearner, n_rounds: int, rate: float) -> Boosted:
    """Fit a tree to the weights, give it a say, and make its mistakes heavier. Repeat."""
    weights = np.full(len(y), 1 / len(y))
    rounds: list[Round] = []
    for _ in range(n_rounds):
        weights = np.maximum(weights, LEAST_WEIGHT)
        tree = learner(weights)
        agreement = y * tree.predict(X)  # +1 where right, -1 where wrong
        error = float(np.average(agreement < 0, weights=weights))
        if error >= 0.5 - 1e-12:
            return Boosted(rounds, weights, Stop.CHANCE)
        if error == 0:
            # The formula's α is infinite. scikit-learn gives a weight of 1, which is α = ½.
            rounds.append(Round(tree, weights, error, 0.5, float(np.exp(-0.5))))
            return Boosted(rounds, weights, Stop.PERFECT)
        alpha = rate * best_alpha(error)
        new_weights, normaliser = reweight(weights, agreement, alpha)
        rounds.append(Round(tree, weights, error, alpha, normaliser))
        weights = new_weights
    return Boosted(rounds, weights, Stop.FINISHED)


def best_alpha(error: float) -> float:
    """α = ½ ln((1 - e) / e), which makes Z least."""
    return float(0.5 * np.log((1 - error) / error))


def reweight(weights: Floats, agreement: Floats, alpha: float) -> tuple[Floats, float]:
    """w ← w · exp(-α y G(x)) / Z. Returns the new weights and Z."""
    # Lifting the wrong rows by 2α in log space gives the same weights, and rounds them as
    # scikit-learn does, so that deep trees break their ties the same way.
    lifted = np.exp(np.log(weights) + 2 * alpha * (agreement < 0))
    return lifted / lifted.sum(), float(lifted.sum() * np.exp(-alpha))


def boost_trees(data: Dataset, settings: Settings) -> Boosted:
    """AdaBoost on a table of two classes, under the sliders."""
    X, y = data.train.X, 2.0 * data.train.y - 1
    learner = weighted_trees(X, y, settings.num_leaves, settings.seed)
    return adaboost(X, y, learner, settings.n_estimators, settings.learning_rate)


def weighted_trees(X: Floats, y: Floats, num_leaves: int | None, seed: int) -> WeakLearner:
    """The weak learner of AdaBoostClassifier: Gini trees, with its sequence of seeds."""
    if num_leaves == 2:
        return gini_stumps(X, y)
    seeds, chance = np.random.RandomState(seed), np.random.RandomState(seed)
    X, labels = X.astype(np.float32), y.astype(int)
    model = DecisionTreeClassifier(**tree_size(num_leaves), random_state=chance)

    def fit(weights: Floats) -> Tree:
        # Setting up a small tree costs more than growing it, so reseed and skip repeated checks.
        chance.seed(seeds.randint(2**31 - 1))
        with config_context(skip_parameter_validation=True, assume_finite=True):
            tree = read_tree(model.fit(X, labels, sample_weight=weights, check_input=False))
        return replace(tree, value=np.where(tree.value > 0, 1.0, -1.0))

    return fit
