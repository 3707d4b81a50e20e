"""Trees side by side or in sequence; the rate against the rounds; when to stop."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.model_selection import train_test_split

from ensemble_core.algorithms.losses import LogLoss
from ensemble_core.algorithms.shrinkage import running_scores
from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset
from ensemble_core.data.recipes import Rows
from ensemble_core.ensembles.predictors import Fitted
from ensemble_core.ensembles.scores import staged_errors
from ensemble_core.ensembles.surfaces import Surface, surface_of
from ensemble_core.libraries.readers import read_gbdt
from ensemble_core.libraries.scikit_learn import gbdt_model
from ensemble_core.settings import Settings

DEFAULTS = Settings(n_estimators=120, learning_rate=0.45, num_leaves=2)
STOPPING_DEFAULTS = Settings(n_estimators=120, learning_rate=0.2, num_leaves=8)
VALIDATION_SHARE = 0.2
PATIENCE = 10
WORKED_ROUNDS = 3


@dataclass(frozen=True)
class Contender:
    """One method in the race. Entry k - 1 of each error curve belongs to round k."""

    surface: Surface
    errors: dict[str, Floats]

    def rounds(self, n_estimators: int) -> int:
        """AdaBoost may end early."""
        return min(n_estimators, len(self.errors["fresh"]))

    def accuracy(self, n_estimators: int, split: str = "fresh") -> float:
        return float(1 - self.errors[split][self.rounds(n_estimators) - 1])


def contender(
    fit: Callable[[Dataset, Settings], Fitted], data: Dataset, settings: Settings
) -> Contender:
    model = fit(data, settings)
    errors = staged_errors(model, data, range(1, model.n_rounds + 1))
    return Contender(surface_of(model, data), errors)


def race_figures(
    bagging: Contender, adaboost: Contender, gbdt: Contender, n_estimators: int
) -> dict[str, str]:
    runs = {"bagging": bagging, "adaboost": adaboost, "gbdt": gbdt}
    return {name: f"{run.accuracy(n_estimators):.3f}" for name, run in runs.items()}


def staged_losses(data: Dataset, settings: Settings, splits: dict[str, Rows]) -> dict[str, Floats]:
    model = read_gbdt(settings.build(gbdt_model, 2).fit(*data.train), data)
    rounds = range(1, settings.n_estimators + 1)
    return {
        name: np.array([LogLoss().value(y, f).mean() for f in model.staged_scores(X, rounds)])
        for name, (X, y) in splits.items()
    }


def fresh_losses(data: Dataset, settings: Settings) -> Floats:
    """Gradient boosting's log-loss on fresh rows after each round."""
    return staged_losses(data, settings, {"fresh": data.splits["fresh"]})["fresh"]


def rate_figures(fast: Floats, slow: Floats, n_estimators: int) -> dict[str, str]:
    return {
        "fast_loss": f"{fast[n_estimators - 1]:.3f}",
        "slow_loss": f"{slow[n_estimators - 1]:.3f}",
    }


def set_aside(X: np.ndarray, y: np.ndarray, share: float, seed: int) -> Any:
    """The validation rows that scikit-learn's early stopping takes from the training rows."""
    return train_test_split(X, y, test_size=share, stratify=y, random_state=seed)


def with_validation(data: Dataset, seed: int) -> dict[str, Rows]:
    X, X_held, y, y_held = set_aside(*data.train, VALIDATION_SHARE, seed)
    return {"train": Rows(X, y), "validation": Rows(X_held, y_held), "fresh": data.splits["fresh"]}


def held_out_losses(data: Dataset, settings: Settings) -> dict[str, Floats]:
    """Boost on without stopping, to show what stopping avoids."""
    splits = with_validation(data, settings.seed)
    return staged_losses(replace(data, train=splits["train"]), settings, splits)


def stopping_figures(losses: dict[str, Floats], n_estimators: int, stop: int) -> dict[str, str]:
    kept = min(stop, n_estimators)
    return {
        "kept": str(kept),
        "stopped_loss": f"{losses['fresh'][kept - 1]:.3f}",
        "unstopped_loss": f"{losses['fresh'][n_estimators - 1]:.3f}",
    }


def stopping_early(model: Any, patience: int, share: float) -> Any:
    return model.set_params(n_iter_no_change=patience, validation_fraction=share, tol=0)


def library_stop(data: Dataset, settings: Settings) -> int:
    """The round at which scikit-learn stops, or one more than `n_estimators` if it has not yet."""
    model = settings.build(gbdt_model, 2, n_estimators=settings.n_estimators + 1)
    return int(stopping_early(model, PATIENCE, VALIDATION_SHARE).fit(*data.train).n_estimators_)


@dataclass(frozen=True)
class WorkedSum:
    """Gradient boosting's first rounds, for the first test row."""

    start: float
    corrections: Floats  # each tree's answer, before the rate shrinks it
    by_hand: Floats  # the score after each round
    library: Floats


def worked_sum(data: Dataset, settings: Settings) -> WorkedSum:
    model = replace(settings, n_estimators=WORKED_ROUNDS).build(gbdt_model, 2).fit(*data.train)
    row = data.test.X[:1]
    share = data.train.y.mean()
    start = float(np.log(share / (1 - share)))
    corrections = np.array([tree.predict(row)[0] for tree in model.estimators_.ravel()])
    by_hand = running_scores(start, corrections, settings.learning_rate)
    library = np.ravel(list(model.staged_decision_function(row)))
    return WorkedSum(start, corrections, by_hand, library)
