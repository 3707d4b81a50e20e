"""Turn each kind of fitted tree ensemble into a TreeSum."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ensemble_core.adaboost import Boosted
from ensemble_core.arrays import Floats, Ints
from ensemble_core.boosters import read_lightgbm_trees, read_xgboost_trees
from ensemble_core.fitted import TreeSum
from ensemble_core.trees import Tree, read_tree


def leaf_finder(estimators: Sequence[Any]) -> Callable[[Floats], Iterator[Ints]]:
    def find(X: Floats) -> Iterator[Ints]:
        X = np.ascontiguousarray(X, dtype=np.float32)  # once, in place of a check in each tree
        return (estimator.tree_.apply(X) for estimator in estimators)

    return find


def read_average(estimators: Sequence[Any], n_classes: int) -> TreeSum:
    """scikit-learn trees whose probabilities or numbers are averaged."""
    trees = [read_tree(estimator) for estimator in estimators]
    return TreeSum(trees, n_classes, averaged=True, find_leaves=leaf_finder(estimators))


def read_adaboost(boosted: Boosted) -> TreeSum:
    # AdaBoost's f(x) estimates half the log-odds.
    return TreeSum([r.tree.scaled(r.alpha) for r in boosted.rounds], 2, log_odds=2)


def read_samme(model: Any, n_classes: int) -> TreeSum:
    """AdaBoostClassifier on three or more classes: each tree casts one weighted vote."""
    trees = []
    for estimator, weight in zip(model.estimators_, model.estimator_weights_, strict=False):
        tree = read_tree(estimator)
        trees.append(replace(tree, value=weight * np.eye(n_classes)[tree.value.argmax(axis=1)]))
    return TreeSum(trees, n_classes, find_leaves=leaf_finder(model.estimators_))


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


def read_gbdt(model: Any, n_classes: int, X: Floats) -> TreeSum:
    estimators = list(model.estimators_.ravel())
    trees = [read_tree(estimator).scaled(model.learning_rate) for estimator in estimators]
    raw_score = model.decision_function if n_classes else model.predict
    return boosted_sum(trees, n_classes, leaf_finder(estimators), raw_score, X)


def read_xgboost(model: Any, n_classes: int, X: Floats) -> TreeSum:
    def find_leaves(X: Floats) -> Ints:
        return np.asarray(model.apply(X).reshape(len(X), -1).T, dtype=np.intp, order="C")

    def raw_score(X: Floats) -> Floats:
        return model.predict(X, output_margin=True)

    return boosted_sum(read_xgboost_trees(model), n_classes, find_leaves, raw_score, X)


def read_lightgbm(model: Any, n_classes: int, X: Floats) -> TreeSum:
    trees = read_lightgbm_trees(model)

    def find_leaves(X: Floats) -> Iterator[Ints]:
        leaves = model.booster_.predict(X, pred_leaf=True, num_threads=1).reshape(len(X), -1).T
        return (leaf + len(tree.left) // 2 for tree, leaf in zip(trees, leaves, strict=True))

    def raw_score(X: Floats) -> Floats:
        return model.booster_.predict(X, raw_score=True, num_threads=1)

    return boosted_sum(trees, n_classes, find_leaves, raw_score, X)
