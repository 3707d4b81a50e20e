"""The form that nearly every method takes: a sum of trees."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np
from scipy.special import expit, softmax

from ensemble_core.arrays import Floats, Ints, Targets
from ensemble_core.ensembles.predictors import either_class
from ensemble_core.ensembles.tree import Tree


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

    def _leaves(self, X: Floats) -> Iterator[tuple[Tree, Ints]]:
        if self.find_leaves:
            return zip(self.trees, self.find_leaves(X), strict=True)
        X = X.astype(np.float32)
        return ((tree, tree.leaf_of(X)) for tree in self.trees)

    def outputs(self, X: Floats) -> Iterator[Floats]:
        """Each tree's values for these rows."""
        return (tree.value[leaves] for tree, leaves in self._leaves(X))

    def staged_scores(self, X: Floats, rounds: Sequence[int]) -> Iterator[Floats]:
        total = np.zeros((len(X), self.n_classes) if self.n_classes > 2 else len(X))
        reached = enumerate(self._leaves(X))
        added = 0
        for k in rounds:
            for at, (tree, leaves) in islice(reached, (k - added) * self.trees_a_round):
                if self.trees_a_round == 1:
                    total += tree.value[leaves]
                else:  # its values for the other classes are all 0
                    total[:, at % self.n_classes] += tree.value[:, at % self.n_classes][leaves]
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


def boosted_sum(
    trees: list[Tree],
    n_classes: int,
    find_leaves: Callable[[Floats], Iterable[Ints]],
    raw_score: Callable[[Floats], Floats],
    X: Floats,
) -> TreeSum:
    """Gradient boosting. Its starting score is whatever the trees leave unexplained."""
    trees_a_round = n_classes if n_classes > 2 else 1
    if n_classes > 2:
        one_hot = np.eye(n_classes)
        trees = [
            replace(tree, value=np.outer(tree.value, one_hot[k % n_classes]))
            for k, tree in enumerate(trees)
        ]
    model = TreeSum(
        trees, n_classes, log_odds=1, trees_a_round=trees_a_round, find_leaves=find_leaves
    )
    start = (raw_score(X[:1]) - sum(model.outputs(X[:1])))[0]
    # XGBoost adds in float32. That rounding must not tip a tie between classes.
    return replace(model, start=np.round(start, 5) if n_classes else start)
