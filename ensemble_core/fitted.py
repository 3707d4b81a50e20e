"""Fitted ensembles, seen the one way that the pages need: round by round."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Protocol

import numpy as np
from scipy.special import expit, softmax

from ensemble_core.arrays import Floats, Ints, Targets
from ensemble_core.data.datasets import Dataset
from ensemble_core.scores import error_of
from ensemble_core.surfaces import Surface, Window, box_surface, grid_surface
from ensemble_core.trees import Tree


class Fitted(Protocol):
    @property
    def n_rounds(self) -> int: ...

    def staged(self, X: Floats, rounds: Sequence[int]) -> Targets:
        """The predictions after each of these rounds, given in rising order: one row a round."""

    def probabilities(self, X: Floats) -> Floats:
        """For classes, after the last round: a column for each."""

    def surface(self, window: Window) -> Surface:
        """For two classes on two columns."""


def staged_errors(model: Fitted, data: Dataset, rounds: Sequence[int]) -> dict[str, Floats]:
    """The error on each split of the data after each of these rounds."""
    splits = data.splits
    predicted = model.staged(np.vstack([rows.X for rows in splits.values()]), rounds)
    parts = np.split(predicted, np.cumsum([len(rows.y) for rows in splits.values()])[:-1], axis=1)
    return {
        name: error_of(part, rows.y, data.n_classes)
        for (name, rows), part in zip(splits.items(), parts, strict=True)
    }


def either_class(score: Floats) -> Floats:
    """A score between -1 and 1 as the probabilities of two classes."""
    return (1 + np.outer(score.clip(-1, 1), [-1, 1])) / 2


@dataclass(frozen=True)
class TreeSum:
    """f(x) = start + Σ T_k(x), or their mean. Each tree's weight is already in its values."""

    trees: Sequence[Tree]
    n_classes: int
    start: Any = 0.0  # a number, or one for each of three or more classes
    averaged: bool = False
    log_odds: float = 0.0  # see BoxSurface
    trees_a_round: int = 1  # gradient boosting grows one for each of three or more classes
    find_leaves: Callable[[Floats], Iterable[Ints]] | None = None  # the library's faster way

    @property
    def n_rounds(self) -> int:
        return len(self.trees) // self.trees_a_round

    def outputs(self, X: Floats) -> Iterator[Floats]:
        """Each tree's values for these rows."""
        if self.find_leaves is None:
            X = X.astype(np.float32)
            return (tree.predict(X) for tree in self.trees)
        pairs = zip(self.trees, self.find_leaves(X), strict=True)
        return (tree.value[leaves] for tree, leaves in pairs)

    def staged_scores(self, X: Floats, rounds: Sequence[int]) -> Iterator[Floats]:
        total = np.zeros((len(X), self.n_classes) if self.n_classes > 2 else len(X))
        outputs, added = self.outputs(X), 0
        for k in rounds:
            for output in islice(outputs, (k - added) * self.trees_a_round):
                total += output
            added = k
            yield self.start + (total / max(k, 1) if self.averaged else total)

    def staged(self, X: Floats, rounds: Sequence[int]) -> Targets:
        scores = self.staged_scores(X, rounds)
        if self.n_classes > 2:
            return np.array([score.argmax(axis=1) for score in scores], dtype=np.int16)
        if self.n_classes == 2:
            return np.array([score > 0 for score in scores], dtype=np.int8)
        return np.array(list(scores))

    def probabilities(self, X: Floats) -> Floats:
        (score,) = self.staged_scores(X, [self.n_rounds])
        if self.n_classes > 2:
            return score if self.averaged else softmax(score, axis=1)
        return either_class(2 * expit(self.log_odds * score) - 1 if self.log_odds else score)

    def surface(self, window: Window) -> Surface:
        return box_surface(window, self.trees, float(self.start), self.averaged, self.log_odds)


@dataclass(frozen=True)
class Whole:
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

    def surface(self, window: Window) -> Surface:
        if hasattr(self.estimator, "predict_proba"):
            return grid_surface(window, lambda X: self.estimator.predict_proba(X)[:, 1])
        # A hard vote has no probability; its transform() gives each member's class.
        return grid_surface(window, lambda X: self.estimator.transform(X).mean(axis=1))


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
        weights, rows = self.estimator.estimator_weights_[order], np.arange(len(X))
        medians = []
        for k in rounds:
            mass = np.cumsum(weights * (order < k), axis=1)
            middle = np.argmax((mass >= mass[:, -1:] / 2) & (order < k), axis=1)
            medians.append(outputs[rows, order[rows, middle]])
        return np.array(medians)

    def probabilities(self, X: Floats) -> Floats:
        raise TypeError("Probabilities need classes.")

    def surface(self, window: Window) -> Surface:
        raise TypeError("A surface needs two classes.")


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

    def surface(self, window: Window) -> Surface:
        raise TypeError("A surface needs two classes.")
