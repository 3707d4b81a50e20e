"""scikit-learn: slider settings in, plain trees out. `n_classes` is 0 for a number."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import (
    AdaBoostClassifier,
    AdaBoostRegressor,
    BaggingClassifier,
    BaggingRegressor,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
    StackingClassifier,
    StackingRegressor,
    VotingClassifier,
    VotingRegressor,
)
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ensemble_core.arrays import Floats, Ints
from ensemble_core.ensembles.tree import Tree
from ensemble_core.ensembles.tree_sum import TreeSum, boosted_sum
from ensemble_core.settings import Settings, tree_size


def tree_model(settings: Settings, n_classes: int) -> Any:
    kind = DecisionTreeClassifier if n_classes else DecisionTreeRegressor
    return kind(**tree_size(settings.num_leaves), random_state=settings.seed)


def linear_model(settings: Settings, n_classes: int) -> Any:
    """Logistic regression with C = 1/λ, or ridge regression with penalty λ."""
    if n_classes:
        model = LogisticRegression(C=1 / settings.reg_lambda, max_iter=1000)
        return make_pipeline(StandardScaler(), model)
    return make_pipeline(StandardScaler(), Ridge(alpha=settings.reg_lambda))


def svm_model(n_classes: int, calibrated: bool = False) -> Any:
    """An SVM gives distances. Calibration turns them into probabilities."""
    if not n_classes:
        scaled = make_pipeline(StandardScaler(), SVR())
        return TransformedTargetRegressor(scaled, transformer=StandardScaler())
    model = CalibratedClassifierCV(SVC(), cv=3, ensemble=False) if calibrated else SVC()
    return make_pipeline(StandardScaler(), model)


def voting_model(settings: Settings, n_classes: int, vote: str = "hard") -> Any:
    members = [
        ("linear", linear_model(settings, n_classes)),
        ("svm", svm_model(n_classes, calibrated=True)),
        ("tree", tree_model(settings, n_classes)),
    ]
    return VotingClassifier(members, voting=vote) if n_classes else VotingRegressor(members)


def bagging_model(
    settings: Settings, n_classes: int, bootstrap: bool = True, max_samples: float = 0.8
) -> Any:
    kind = BaggingClassifier if n_classes else BaggingRegressor
    return kind(
        tree_model(settings, n_classes),
        n_estimators=settings.n_estimators,
        max_samples=max_samples,
        bootstrap=bootstrap,
        random_state=settings.seed,
    )


def forest_model(settings: Settings, n_classes: int, max_features: Any = "sqrt") -> Any:
    kind = RandomForestClassifier if n_classes else RandomForestRegressor
    return kind(
        n_estimators=settings.n_estimators,
        **tree_size(settings.num_leaves),
        max_features=max_features,
        random_state=settings.seed,
    )


def adaboost_model(settings: Settings, n_classes: int) -> Any:
    kind = AdaBoostClassifier if n_classes else AdaBoostRegressor
    return kind(
        tree_model(settings, n_classes),
        n_estimators=settings.n_estimators,
        learning_rate=settings.learning_rate,
        random_state=settings.seed,
    )


def gbdt_model(settings: Settings, n_classes: int) -> Any:
    kind = GradientBoostingClassifier if n_classes else GradientBoostingRegressor
    return kind(
        n_estimators=settings.n_estimators,
        learning_rate=settings.learning_rate,
        **tree_size(settings.num_leaves),
        random_state=settings.seed,
    )


def stacking_model(settings: Settings, n_classes: int) -> Any:
    members = [
        ("linear", linear_model(settings, n_classes)),
        ("svm", svm_model(n_classes)),
        ("forest", forest_model(settings, n_classes)),
    ]
    if n_classes:
        return StackingClassifier(members, LogisticRegression(max_iter=1000), cv=5)
    return StackingRegressor(members, LinearRegression(), cv=5)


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


def read_average(estimators: Sequence[Any], n_classes: int) -> TreeSum:
    """scikit-learn trees whose probabilities or numbers are averaged."""
    trees = [read_tree(estimator) for estimator in estimators]
    return TreeSum(trees, n_classes, averaged=True, find_leaves=leaf_finder(estimators))


def read_samme(model: Any, n_classes: int) -> TreeSum:
    """AdaBoostClassifier: each tree casts one weighted vote."""
    trees = []
    for estimator, weight in zip(model.estimators_, model.estimator_weights_, strict=False):
        tree = read_tree(estimator)
        if n_classes == 2:
            votes = np.where(tree.value > 0, 1.0, -1.0)
        else:
            votes = np.eye(n_classes)[tree.value.argmax(axis=1)]
        trees.append(replace(tree, value=weight * votes))
    return TreeSum(trees, n_classes, log_odds=1, find_leaves=leaf_finder(model.estimators_))


def read_gbdt(model: Any, n_classes: int, X: Floats) -> TreeSum:
    estimators = list(model.estimators_.ravel())
    trees = [read_tree(estimator).scaled(model.learning_rate) for estimator in estimators]
    raw_score = model.decision_function if n_classes else model.predict
    return boosted_sum(trees, n_classes, leaf_finder(estimators), raw_score, X)
