"""A fitted scikit-learn model -> what the pages draw and score. Each reader takes (model, data)."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.contributions import contributions
from ensemble_core.ensembles.predictors import Fitted, LibraryModel, WeightedMedian
from ensemble_core.ensembles.tree import Tree
from ensemble_core.ensembles.tree_sum import TreeSum, boosted_sum


def as_it_is(model: Any, data: Dataset) -> LibraryModel:
    """For a model whose trees are not shown one by one."""
    return LibraryModel(model)


def read_one_tree(model: Any, data: Dataset) -> TreeSum:
    return average_of([model], data.n_classes)


def read_average(model: Any, data: Dataset) -> TreeSum:
    """For bagging and forests."""
    return average_of(model.estimators_, data.n_classes)


def read_adaboost(model: Any, data: Dataset) -> Fitted:
    return read_samme(model, data) if data.n_classes else WeightedMedian(model)


def read_samme(model: Any, data: Dataset) -> TreeSum:
    """AdaBoostClassifier: each tree casts one weighted vote."""
    says = zip(model.estimators_, model.estimator_weights_, strict=False)  # it may stop early
    trees = [read_vote(estimator).scaled(say) for estimator, say in says]
    return TreeSum(trees, data.n_classes, log_odds=1, find_leaves=leaf_finder(model.estimators_))


def read_gbdt(model: Any, data: Dataset) -> TreeSum:
    estimators = list(model.estimators_.ravel())
    trees = [read_tree(estimator).scaled(model.learning_rate) for estimator in estimators]
    raw_score = model.decision_function if data.n_classes else model.predict
    return boosted_sum(trees, data.n_classes, leaf_finder(estimators), raw_score, data.train.X)


@dataclass(frozen=True)
class Explained(LibraryModel):
    """A booster that makes its own predictions, with each column's part worked out by us."""

    contributions: Callable[[Floats], Floats] | None = None


def explained_gbdt(model: Any, data: Dataset) -> Explained:
    trees = read_gbdt(model, data)
    return Explained(model, contributions=partial(contributions, trees, data.train.X))


def explained_adaboost(model: Any, data: Dataset) -> Fitted:
    if not data.n_classes:  # a median is no sum, so it has no parts
        return WeightedMedian(model)
    trees = read_samme(model, data)
    return Explained(model, contributions=partial(contributions, trees, data.train.X))


def read_tree(estimator: Any) -> Tree:
    """A scikit-learn tree. With two classes its value is P(class 1) - P(class 0)."""
    nodes = estimator.tree_
    value = nodes.value[:, 0, :]
    if value.shape[1] <= 2:
        value = value[:, 0] if value.shape[1] == 1 else value[:, 1] - value[:, 0]
    # Copies, because the library's arrays are views that keep the whole model alive.
    arrays = (nodes.feature, nodes.threshold, nodes.children_left, nodes.children_right, value)
    return Tree(*(array.copy() for array in arrays))


def leaf_finder(estimators: Sequence[Any]) -> Callable[[Floats], Iterator[Ints]]:
    def find(X: Floats) -> Iterator[Ints]:
        X = np.ascontiguousarray(X, dtype=np.float32)  # once, in place of a check in each tree
        return (estimator.tree_.apply(X) for estimator in estimators)

    return find


def average_of(estimators: Sequence[Any], n_classes: int) -> TreeSum:
    """scikit-learn trees whose probabilities or numbers are averaged."""
    trees = [read_tree(estimator) for estimator in estimators]
    return TreeSum(trees, n_classes, averaged=True, find_leaves=leaf_finder(estimators))


def read_vote(estimator: Any) -> Tree:
    """A tree that only names a class: as ±1 for two, and as a row with a single 1 for more."""
    tree = read_tree(estimator)
    if tree.value.ndim == 1:
        return replace(tree, value=np.where(tree.value > 0, 1.0, -1.0))
    return replace(tree, value=np.eye(tree.value.shape[1])[tree.value.argmax(axis=1)])
