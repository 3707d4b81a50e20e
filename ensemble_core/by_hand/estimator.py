"""What turns a hand-written method into an estimator for any target."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator


class ScoringModel(BaseEstimator):
    """`fit_one(X, y)` learns one number, and returns something that has `score(X)`.

    Two classes are coded as -1 and +1. Of three or more, each is fitted against the rest.
    """

    def __init__(self, fit_one: Callable[..., Any], n_classes: int) -> None:
        self.fit_one = fit_one
        self.n_classes = n_classes

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        classes = [1] if self.n_classes == 2 else range(self.n_classes)
        targets = [np.where(y == each, 1.0, -1.0) for each in classes] or [y.astype(float)]
        self.members_ = [self.fit_one(X, target) for target in targets]
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        scores = np.column_stack([member.score(X) for member in self.members_])
        if self.n_classes > 2:
            return scores.argmax(axis=1)
        return (scores[:, 0] > 0).astype(int) if self.n_classes else scores[:, 0]

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        p = np.column_stack([(1 + member.score(X).clip(-1, 1)) / 2 for member in self.members_])
        return p if self.n_classes > 2 else np.hstack([1 - p, p])
