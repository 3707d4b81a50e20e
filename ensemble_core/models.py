"""Slider settings -> unfitted scikit-learn estimators. `n_classes` is 0 for a number."""

from functools import cache
from inspect import signature
from typing import Any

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

from ensemble_core.settings import Settings, tree_size


@cache
def parameter_names(kind: Any) -> tuple[str, ...]:
    return tuple(signature(kind).parameters)


class KnownParameters:
    """An ensemble asks each tree for its parameters five times. Looking up their names only once
    saves a quarter of a forest's fit, and changes no tree."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        kind: Any = type(self)
        return {name: getattr(self, name) for name in parameter_names(kind)}


class ClassTree(KnownParameters, DecisionTreeClassifier):
    pass


class NumberTree(KnownParameters, DecisionTreeRegressor):
    pass


def tree_model(settings: Settings, n_classes: int) -> Any:
    kind = ClassTree if n_classes else NumberTree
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
    forest = kind(
        n_estimators=settings.n_estimators,
        **tree_size(settings.num_leaves),
        max_features=max_features,
        random_state=settings.seed,
    )
    forest.estimator = tree_model(settings, n_classes)
    return forest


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
