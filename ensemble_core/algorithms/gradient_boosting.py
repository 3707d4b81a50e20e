"""Gradient boosting (Friedman, 2001). Labels are y, and the model's scores are f."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy.special import expit, logit

from ensemble_core.arrays import Floats, Ints
from ensemble_core.libraries.scikit_learn import tree_model
from ensemble_core.settings import Settings

HUBER_SHARE = 0.9  # of the rows have a residual within δ


class Loss(Protocol):
    def start(self, y: Floats) -> float:
        """The constant to begin from."""

    def at_round(self, y: Floats, f: Floats) -> "Loss":
        """The loss to use in this round. Only Huber's changes."""
        return self

    def value(self, y: Floats, f: Floats) -> Floats:
        """L(y, f) for each row."""

    def negative_gradient(self, y: Floats, f: Floats) -> Floats:
        """-∂L/∂f for each row."""

    def best_step(self, y: Floats, f: Floats) -> float:
        """What to add to the scores of one leaf's rows, to bring their loss to its lowest."""


def lower_quantile(values: Floats, share: float) -> float:
    """Always one of the values, never a mean of two, as in scikit-learn's boosting."""
    return float(np.sort(values)[math.ceil(share * len(values)) - 1])


class SquaredLoss(Loss):
    def start(self, y: Floats) -> float:
        return float(np.mean(y))

    def value(self, y: Floats, f: Floats) -> Floats:
        return (y - f) ** 2 / 2

    def negative_gradient(self, y: Floats, f: Floats) -> Floats:
        return y - f

    def best_step(self, y: Floats, f: Floats) -> float:
        return float((y - f).mean())


class AbsoluteLoss(Loss):
    def start(self, y: Floats) -> float:
        return float(np.median(y))

    def value(self, y: Floats, f: Floats) -> Floats:
        return np.abs(y - f)

    def negative_gradient(self, y: Floats, f: Floats) -> Floats:
        return np.where(y >= f, 1.0, -1.0)  # the corner at y = f has no slope, so we pick a side

    def best_step(self, y: Floats, f: Floats) -> float:
        return lower_quantile(y - f, 0.5)


@dataclass(frozen=True)
class HuberLoss(Loss):
    """Squared for residuals within δ, and absolute beyond."""

    delta: float = 1.0

    def start(self, y: Floats) -> float:
        return float(np.median(y))

    def at_round(self, y: Floats, f: Floats) -> Loss:
        return HuberLoss(lower_quantile(np.abs(y - f), HUBER_SHARE))

    def value(self, y: Floats, f: Floats) -> Floats:
        within = np.minimum(np.abs(y - f), self.delta)
        return within * (np.abs(y - f) - within / 2)

    def negative_gradient(self, y: Floats, f: Floats) -> Floats:
        return (y - f).clip(-self.delta, self.delta)

    def best_step(self, y: Floats, f: Floats) -> float:
        # No closed form: start at the median, and take one step from there.
        median = lower_quantile(y - f, 0.5)
        return median + float((y - f - median).clip(-self.delta, self.delta).mean())


class LogLoss(Loss):
    """For labels 0 and 1. f is the log-odds, so the probability of a 1 is expit(f)."""

    def start(self, y: Floats) -> float:
        return float(logit(np.mean(y)))

    def value(self, y: Floats, f: Floats) -> Floats:
        return np.logaddexp(0, f) - y * f

    def negative_gradient(self, y: Floats, f: Floats) -> Floats:
        return y - expit(f)

    def best_step(self, y: Floats, f: Floats) -> float:
        # No closed form: one Newton step, which is slope over curvature.
        p = expit(f)
        curvature = np.sum(p * (1 - p))
        return float(np.sum(y - p) / curvature) if curvature > 0 else 0.0


@dataclass(frozen=True)
class GradientRound:
    """One entry for each training row."""

    before: Floats
    targets: Floats
    leaves: Ints
    tree_output: Floats  # the mean target in the row's leaf
    steps: Floats  # the leaf's value, solved again for the loss itself
    after: Floats


def gradient_boosting(
    X: Floats, y: Floats, loss: Loss, settings: Settings
) -> Iterator[GradientRound]:
    X = np.ascontiguousarray(X, dtype=np.float32)  # once, in place of a check in each round
    tree = tree_model(settings, n_classes=0)
    tree.random_state = np.random.RandomState(settings.seed)  # breaks ties as the library does

    f = np.full(len(y), loss.start(y))
    for _ in range(settings.n_estimators):
        # 1. Which way should each row's score move?
        loss = loss.at_round(y, f)
        targets = loss.negative_gradient(y, f)
        # 2. Fit a regression tree to those targets.
        leaves = tree.fit(X, targets, check_input=False).apply(X, check_input=False)
        # 3. Keep its cuts, and find each leaf's best value under the loss.
        steps = np.zeros(len(y))
        for leaf in np.unique(leaves):
            rows = leaves == leaf
            steps[rows] = loss.best_step(y[rows], f[rows])
        # 4. Go a part of the way.
        before, f = f, f + settings.learning_rate * steps
        yield GradientRound(before, targets, leaves, tree.predict(X, check_input=False), steps, f)


# By scikit-learn's names.
LOSSES: dict[str, Loss] = {
    "squared_error": SquaredLoss(),
    "absolute_error": AbsoluteLoss(),
    "huber": HuberLoss(),
    "log_loss": LogLoss(),
}
