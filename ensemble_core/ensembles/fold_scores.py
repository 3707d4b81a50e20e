"""Fit any model to one fold of a table, and score it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

from ensemble_core.arrays import Floats, Ints, Targets
from ensemble_core.data.datasets import Dataset, with_training_noise
from ensemble_core.data.encoding import encoded, numbered
from ensemble_core.data.folds import Cases, Fold
from ensemble_core.ensembles.predictors import Fitted
from ensemble_core.ensembles.standings import Scored
from ensemble_core.settings import LinearSettings, NativeSettings, Settings

Fit = Callable[[Dataset, Any], Fitted]  # from a table and its Settings
MOST_LINEAR_LEVELS = 400  # of all the categories with many


@dataclass(frozen=True)
class Threshold:
    """Of two classes, predict this one when its probability is `at` or more."""

    sought: int
    at: float


@dataclass(frozen=True)
class Recipe:
    """All that makes the learner's chosen model from a table."""

    method: str
    fit: Fit
    settings: Settings
    threshold: Threshold | None = None


def sought_class(cases: Cases, threshold: Threshold | None) -> int:
    """Of two classes, the one to find: the threshold's, or else the rarer in the training rows."""
    if threshold or len(cases.class_names) != 2:
        return threshold.sought if threshold else 1
    rows = cases.final_fold.train
    return int(np.average(cases.y[rows], weights=cases.weights[rows]) <= 0.5)


class FoldData(NamedTuple):
    data: Dataset
    origins: Ints  # for each of its columns, the table's column that it came from
    unit: float  # a number's own value is centre + unit · y
    centre: float


def metric_of(cases: Cases) -> str:
    if not cases.class_names:
        return "r2"
    sizes = np.bincount(cases.y, cases.weights)
    return "balanced_accuracy" if sizes.max() > 2 * sizes.min() else "accuracy"


def rounded_chances(probabilities: Floats) -> Floats:
    """Rounded, so that a probability which lies on a threshold is not tipped by its last digits."""
    return np.round(probabilities.astype(float), 9)


def chances_of(model: Fitted, X: Floats) -> Floats:
    return rounded_chances(model.probabilities(X))


def classes_at_threshold(chances: Floats, sought: int, threshold: float) -> np.ndarray:
    return np.where(chances[:, sought] >= threshold, sought, 1 - sought)


def balanced_classes(chances: Floats, usual: Floats) -> np.ndarray:
    """Each class's probability counts against its usual level, so that a rare class is heard."""
    return np.round(chances / usual.clip(min=1e-9), 9).argmax(axis=1)


def in_standard_units(y: Floats, train: np.ndarray) -> tuple[Floats, float, float]:
    """z, centre and unit, with y = centre + unit · z. No result then depends on y's own units."""
    centre = y[train].mean()
    unit = float(y[train].std()) or 1.0
    # Rounded, because a tree would break its ties by the last digits.
    return np.round((y - centre) / unit, 6), centre, unit


def predictor(
    metric: str, seen: Floats, model: Fitted, threshold: Threshold | None = None
) -> Callable[[Floats], Targets]:
    """From rows to their predictions. `seen` holds the training rows."""
    if metric == "r2":
        return lambda X: model.staged(X, [model.n_rounds])[0]
    if threshold:
        sought = threshold.sought
        at = threshold.at
        return lambda X: classes_at_threshold(chances_of(model, X), sought, at)
    if metric == "accuracy":
        return lambda X: chances_of(model, X).argmax(axis=1)
    # Most models' mean is the class's share, but AdaBoost's starts from a half.
    usual = chances_of(model, seen).mean(axis=0)
    return lambda X: balanced_classes(chances_of(model, X), usual)


def score_of(metric: str, data: Dataset, predicted: Targets) -> float:
    """Higher is better. R² is measured against predicting the training rows' mean."""
    actual = data.test.y
    if metric == "r2":
        spread = np.mean((actual - data.train.y.mean()) ** 2)
        return float(1 - np.mean((actual - predicted) ** 2) / spread) if spread else 0.0
    weights = 1 / np.bincount(actual)[actual] if metric == "balanced_accuracy" else None
    return float(np.average(predicted == actual, weights=weights))


def averaged_columns(cases: Cases, settings: Settings) -> tuple[str, ...]:
    """The categories that a model with these settings gets as mean targets."""
    if isinstance(settings, NativeSettings) or not cases.many_levels:
        return ()
    n_levels = cases.features[list(cases.many_levels)][~cases.is_test].nunique().sum()
    is_one_hot = isinstance(settings, LinearSettings) and n_levels <= MOST_LINEAR_LEVELS
    return () if is_one_hot else cases.many_levels


def fold_data(cases: Cases, fold: Fold, settings: Settings) -> FoldData:
    """One fold as numbers, in the form that a model with these settings takes."""
    centre = 0.0
    unit = 1.0
    if not cases.class_names:
        z, centre, unit = in_standard_units(cases.y, fold.train)
        cases = replace(cases, y=z)
    cases = replace(cases, many_levels=averaged_columns(cases, settings))
    is_native = isinstance(settings, NativeSettings)
    data, origins = (numbered if is_native else encoded)(cases, fold)
    return FoldData(with_training_noise(data, settings.noise, settings.seed), origins, unit, centre)


def seen_rows(cases: Cases, fold: Fold, settings: Settings, data: Dataset) -> Floats:
    """The training rows of `data`, coded as new rows are. Only their mean targets differ."""
    if not averaged_columns(cases, settings):
        return data.train.X
    return fold_data(cases, Fold(fold.train, fold.train), settings).data.test.X


def scored(
    cases: Cases, fit: Fit, settings: Settings, fold: Fold, threshold: Threshold | None = None
) -> Scored:
    data, _, unit, _ = fold_data(cases, fold, settings)
    seen = seen_rows(cases, fold, settings, data)
    X, y = data.test
    metric = metric_of(cases)
    began = time.thread_time()  # this visitor's processor time, however busy the server is
    model = fit(data, settings)
    predict = predictor(metric, seen, model, threshold)
    fitted = time.thread_time()
    predicted = predict(X)
    ended = time.thread_time()
    if data.n_classes:
        plain = np.average(predicted == y, weights=cases.weights[fold.test])
    else:
        plain = unit * np.sqrt(np.mean((predicted - y) ** 2))
    has_both = data.n_classes == 2 == len(np.unique(y))
    return Scored(
        score_of(metric, data, predicted),
        float(plain),
        fitted - began,
        ended - fitted,
        auc=float(roc_auc_score(y, model.probabilities(X)[:, 1])) if has_both else np.nan,
        overlap=len(fold.test) / len(fold.train),
    )


def split_score(cases: Cases, fit: Fit, settings: Settings, folds: list[Fold], at: int) -> Scored:
    return scored(cases, fit, settings, folds[at])


def final_score(
    cases: Cases, fit: Fit, settings: Settings, threshold: Threshold | None = None
) -> Scored:
    """On the rows that no fold has used."""
    return scored(cases, fit, settings, cases.final_fold, threshold)


def held_out_chances(cases: Cases, recipe: Recipe, folds: list[Fold], at: int) -> Floats:
    """Each class's probability for one fold's rows, from the same recipe on the other rows."""
    data = fold_data(cases, folds[at], recipe.settings).data
    return chances_of(recipe.fit(data, recipe.settings), data.test.X)
