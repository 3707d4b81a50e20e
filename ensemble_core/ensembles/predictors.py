"""What every fitted model can predict, and the ones that are not a sum of trees."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from ensemble_core.arrays import Floats, Targets


class Fitted(Protocol):
    @property
    def n_rounds(self) -> int: ...

    def staged(self, X: Floats, rounds: Sequence[int]) -> Targets:
        """The predictions after each of these rounds, given in rising order: one row a round."""

    def probabilities(self, X: Floats) -> Floats:
        """For classes, after the last round: a column for each."""


def either_class(score: Floats) -> Floats:
    """A score between -1 and 1 as the probabilities of two classes."""
    return (1 + np.outer(score.clip(-1, 1), [-1, 1])) / 2


def by_class(contributions: Floats, X: Floats) -> Floats:
    """A booster's own contributions as [row, score, column]. The last column is the base value.

    There is one score for a number or two classes, and otherwise one for each class.
    """
    return np.asarray(contributions, dtype=float).reshape(len(X), -1, X.shape[1] + 1)


@dataclass(frozen=True)
class LibraryModel:
    """A library model that has no rounds, such as a vote or a stack."""

    estimator: Any
    n_rounds: int = 1

    def staged(self, X: Floats, rounds: Sequence[int]) -> Targets:
        return np.tile(self.estimator.predict(X), (len(rounds), 1))

    def probabilities(self, X: Floats) -> Floats:
        if hasattr(self.estimator, "predict_proba"):
            return self.estimator.predict_proba(X)
        # A hard vote has none, so its members' are averaged.
        return np.mean([member.predict_proba(X) for member in self.estimator.estimators_], axis=0)


@dataclass(frozen=True)
class WeightedMedian:
    """A fitted AdaBoostRegressor, whose own staged_predict is quadratic in the rounds."""

    estimator: Any

    @property
    def n_rounds(self) -> int:
        return len(self.estimator.estimators_)

    def staged(self, X: Floats, rounds: Sequence[int]) -> Targets:
        outputs = np.column_stack([tree.predict(X) for tree in self.estimator.estimators_])
        order = np.argsort(outputs, axis=1)
        weights = self.estimator.estimator_weights_[order]
        rows = np.arange(len(X))
        medians = []
        for k in rounds:
            mass = np.cumsum(weights * (order < k), axis=1)
            middle = np.argmax((mass >= mass[:, -1:] / 2) & (order < k), axis=1)
            medians.append(outputs[rows, order[rows, middle]])
        return np.array(medians)

    def probabilities(self, X: Floats) -> Floats:
        raise TypeError("Probabilities need classes.")


@dataclass(frozen=True)
class OneForEachClass:
    """A two-class model for each class against the rest. The highest score wins."""

    members: Sequence[Any]

    @property
    def n_rounds(self) -> int:
        return int(self.members[0].n_rounds)

    def staged(self, X: Floats, rounds: Sequence[int]) -> Targets:
        return np.argmax([list(member.staged_scores(X, rounds)) for member in self.members], axis=0)

    def probabilities(self, X: Floats) -> Floats:
        return np.column_stack([member.probabilities(X)[:, 1] for member in self.members])
