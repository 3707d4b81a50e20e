"""scikit-learn's models, from plain arguments. `n_classes` is 0 for a number."""

from typing import Any

import numpy as np
from scipy.special import expit, softmax
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import (
    AdaBoostClassifier,
    AdaBoostRegressor,
    BaggingClassifier,
    BaggingRegressor,
    ExtraTreesClassifier,
    ExtraTreesRegressor,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
    StackingClassifier,
    StackingRegressor,
    VotingClassifier,
    VotingRegressor,
)
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge, lars_path
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ensemble_core.settings import tree_size


def tree_model(n_classes: int, num_leaves: int | None, seed: Any) -> Any:
    kind = DecisionTreeClassifier if n_classes else DecisionTreeRegressor
    return kind(**tree_size(num_leaves), random_state=seed)


def linear_model(n_classes: int, reg_lambda: float) -> Any:
    """Logistic regression with C = 1/λ, or ridge regression with penalty λ."""
    if n_classes:
        return make_pipeline(StandardScaler(), LogisticRegression(C=1 / reg_lambda, max_iter=1000))
    return make_pipeline(StandardScaler(), Ridge(alpha=reg_lambda))


def svm_model(n_classes: int, calibrated: bool = False) -> Any:
    """An SVM gives distances. Calibration turns them into probabilities."""
    if not n_classes:
        scaled = make_pipeline(StandardScaler(), SVR())
        return TransformedTargetRegressor(scaled, transformer=StandardScaler())
    model = CalibratedClassifierCV(SVC(), cv=3, ensemble=False) if calibrated else SVC()
    return make_pipeline(StandardScaler(), model)


def trivial_model(n_classes: int) -> Any:
    """Always the commonest class, or the mean."""
    return DummyClassifier() if n_classes else DummyRegressor()


def latest_model(n_classes: int, y: np.ndarray) -> Any:
    """Always the target of the last training row, which under a split in time is the latest."""
    kind = DummyClassifier if n_classes else DummyRegressor
    return kind(strategy="constant", constant=y[-1])


def voting_model(
    n_classes: int, num_leaves: int | None, reg_lambda: float, seed: int, vote: str = "soft"
) -> Any:
    """Under a soft vote, the class that it gives agrees with its probabilities."""
    members = [
        ("linear", linear_model(n_classes, reg_lambda)),
        ("svm", svm_model(n_classes, calibrated=True)),
        ("tree", tree_model(n_classes, num_leaves, seed)),
    ]
    return VotingClassifier(members, voting=vote) if n_classes else VotingRegressor(members)


def bagging_model(
    n_classes: int, n_estimators: int, num_leaves: int | None, seed: int, bag_size: float = 0.8
) -> Any:
    kind = BaggingClassifier if n_classes else BaggingRegressor
    tree = tree_model(n_classes, num_leaves, seed)
    return kind(tree, n_estimators, max_samples=bag_size, random_state=seed)


def pasting_model(n_classes: int, n_estimators: int, num_leaves: int | None, seed: int) -> Any:
    """Bagging, except that a row which has been drawn is not put back."""
    return bagging_model(n_classes, n_estimators, num_leaves, seed).set_params(bootstrap=False)


def forest_model(
    n_classes: int, n_estimators: int, num_leaves: int | None, seed: int, max_features: Any = "sqrt"
) -> Any:
    kind = RandomForestClassifier if n_classes else RandomForestRegressor
    return kind(n_estimators, **tree_size(num_leaves), max_features=max_features, random_state=seed)


def forest_at_work(n_classes: int, n_estimators: int, num_leaves: int | None, seed: int) -> Any:
    """For a number, the square root of the columns is too few when only some of them matter."""
    return forest_model(n_classes, n_estimators, num_leaves, seed, "sqrt" if n_classes else 0.5)


def extra_trees_model(n_classes: int, n_estimators: int, num_leaves: int | None, seed: int) -> Any:
    """Every tree sees all the rows. At a split, each candidate column gets a random threshold."""
    kind = ExtraTreesClassifier if n_classes else ExtraTreesRegressor
    return kind(n_estimators, **tree_size(num_leaves), random_state=seed)


class AdaBoostWithOdds(AdaBoostClassifier):
    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        """The library divides the vote by the total say, which squeezes each row towards a tie."""
        n = self.n_classes_
        vote = self.decision_function(X) * self.estimator_weights_.sum() * (n - 1) / n
        return expit(np.outer(vote, [-1, 1])) if n == 2 else softmax(vote, axis=1)


def adaboost_model(
    n_classes: int, n_estimators: int, learning_rate: float, num_leaves: int | None, seed: int
) -> Any:
    """SAMME for classes, and AdaBoost.R2 for a number."""
    kind = AdaBoostWithOdds if n_classes else AdaBoostRegressor
    tree = tree_model(n_classes, num_leaves, seed)
    return kind(tree, n_estimators=n_estimators, learning_rate=learning_rate, random_state=seed)


def gbdt_model(
    n_classes: int, n_estimators: int, learning_rate: float, num_leaves: int | None, seed: int
) -> Any:
    kind = GradientBoostingClassifier if n_classes else GradientBoostingRegressor
    size = tree_size(num_leaves)
    return kind(n_estimators=n_estimators, learning_rate=learning_rate, **size, random_state=seed)


def meta_model(n_classes: int) -> Any:
    """The model that learns how far to trust each member of a stack."""
    return LogisticRegression(max_iter=1000) if n_classes else LinearRegression()


def stacking_model(
    n_classes: int, n_estimators: int, num_leaves: int | None, reg_lambda: float, seed: int
) -> Any:
    members = [
        ("linear", linear_model(n_classes, reg_lambda)),
        ("svm", svm_model(n_classes)),
        ("forest", forest_model(n_classes, n_estimators, num_leaves, seed)),
    ]
    kind = StackingClassifier if n_classes else StackingRegressor
    return kind(members, meta_model(n_classes), cv=5)


def lasso_corners(X: np.ndarray, y: np.ndarray, least_penalty: float) -> tuple[Any, Any]:
    """The lasso's path is straight between corners. This gives λ and a row of α for each corner."""
    penalties, _, path = lars_path(X, y, method="lasso", alpha_min=least_penalty)
    path[np.abs(path) < 1e-12] = 0  # a dropped column can keep a speck of rounding error
    return penalties, path.T
