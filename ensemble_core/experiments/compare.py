"""Every method on the same repeated folds, and whether the differences are real."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.stats import t as student
from sklearn.dummy import DummyClassifier, DummyRegressor

from ensemble_core.arrays import Floats, Ints, Targets
from ensemble_core.datasets import Dataset, with_training_noise
from ensemble_core.fitted import Fitted, TreeSum, Whole
from ensemble_core.methods import METHODS
from ensemble_core.models import forest_model, linear_model
from ensemble_core.problems import FOLDS, Problem, encoded, fold_rows
from ensemble_core.readers import read_average
from ensemble_core.rule_ensemble import RULE_DEFAULTS, RuleEnsemble, fit_rules
from ensemble_core.settings import Settings

DEFAULTS = Settings(noise=0.0, n_estimators=50, learning_rate=0.2, num_leaves=8, reg_lambda=1.0)
REPEATS = 2
SPLITS = FOLDS * REPEATS
BASELINES = ("trivial", "linear")
# The quick ones first, so that a useful answer comes early.
CONTENDERS = (
    *("tree", "lightgbm", "xgboost", "forest", "gbdt", "isle", "adaboost", "rules"),
    *("bagging", "pasting", "voting", "stacking"),
)
SHOWN_TERMS = 7
Fit = Callable[[Dataset, Settings], Fitted]


def fit_trivial(data: Dataset, settings: Settings) -> Whole:
    """Always the commonest class, or the mean."""
    return Whole((DummyClassifier() if data.n_classes else DummyRegressor()).fit(*data.train))


def fit_linear(data: Dataset, settings: Settings) -> Whole:
    return Whole(linear_model(settings, data.n_classes).fit(*data.train))


def fit_usual_forest(data: Dataset, settings: Settings) -> TreeSum:
    """For numbers, the square root of the columns is too few when only some of them matter."""
    model = forest_model(settings, data.n_classes, "sqrt" if data.n_classes else 0.5)
    return read_average(model.fit(*data.train).estimators_, data.n_classes)


def entry(name: str, sliders: Settings, n_classes: int) -> tuple[Fit, Settings]:
    """How a method is fitted. Each takes the sliders that suit it, and keeps its other settings."""
    if name in BASELINES:
        plain = Settings(sliders.noise, reg_lambda=sliders.reg_lambda, seed=sliders.seed)
        return fit_trivial if name == "trivial" else fit_linear, plain
    method = METHODS[name]
    taken = {"noise", "seed", "n_estimators", "learning_rate"}
    if name in ("adaboost", "gbdt", "xgboost", "lightgbm", "isle"):
        taken.add("num_leaves")
    if name in ("xgboost", "lightgbm", "voting", "stacking"):
        taken.add("reg_lambda")
    values = {slider: getattr(sliders, slider) for slider in taken - set(method.unused)}
    fit = fit_usual_forest if name == "forest" else method.fit
    return fit, replace(method.reference(n_classes), **values)


def metric_of(problem: Problem) -> str:
    if not problem.class_names:
        return "r2"
    sizes = np.bincount(problem.y)
    return "balanced_accuracy" if sizes.max() > 2 * sizes.min() else "accuracy"


def score_of(problem: Problem, data: Dataset, predicted: Targets) -> float:
    """Higher is better. R² is measured against predicting the training rows' mean."""
    actual, metric = data.test.y, metric_of(problem)
    if metric == "r2":
        spread = np.mean((actual - data.train.y.mean()) ** 2)
        return float(1 - np.mean((actual - predicted) ** 2) / spread) if spread else 0.0
    weights = 1 / np.bincount(actual)[actual] if metric == "balanced_accuracy" else None
    return float(np.average(predicted == actual, weights=weights))


class Scored(NamedTuple):
    score: float
    plain: float  # accuracy, or RMSE
    fit_seconds: float
    predict_seconds: float


def scored(problem: Problem, fit: Fit, settings: Settings, train: Ints, test: Ints) -> Scored:
    data = with_training_noise(encoded(problem, train, test)[0], settings.noise, settings.seed)
    began = time.thread_time()  # this visitor's processor time, however busy the server is
    model = fit(data, settings)
    fitted = time.thread_time()
    predicted = model.staged(data.test.X, [model.n_rounds])[0]
    ended = time.thread_time()
    misses = predicted - data.test.y
    plain = np.mean(misses == 0) if data.n_classes else np.sqrt(np.mean(misses**2))
    return Scored(score_of(problem, data, predicted), float(plain), fitted - began, ended - fitted)


def split_score(problem: Problem, fit: Fit, settings: Settings, split: int) -> Scored:
    repeat, fold = divmod(split, FOLDS)
    rows = fold_rows(problem, fold, REPEATS * settings.seed + repeat)
    return scored(problem, fit, settings, *rows)


def cross_validation(problem: Problem, fit: Fit, settings: Settings) -> list[Scored]:
    return [split_score(problem, fit, settings, split) for split in range(SPLITS)]


def final_score(problem: Problem, fit: Fit, settings: Settings) -> Scored:
    """On the rows that no fold has used."""
    train, test = np.flatnonzero(~problem.is_test), np.flatnonzero(problem.is_test)
    return scored(problem, fit, settings, train, test)


def mean_of(splits: Sequence[Scored]) -> Scored:
    return Scored(*(float(mean) for mean in np.mean(splits, axis=0)))


def score_figures(names: tuple[str, ...], results: list[list[Scored]]) -> dict[str, str]:
    return {name: f"{mean_of(each).score:.3f}" for name, each in zip(names, results, strict=True)}


class Difference(NamedTuple):
    mean: float
    low: float
    high: float


def paired_difference(a: Sequence[Scored], b: Sequence[Scored], tries: int = 1) -> Difference:
    """a - b with a 95% interval, widened if it is one of several tries (Bonferroni).

    Folds share training rows, so their scores are not independent. Nadeau and Bengio's
    correction adds the ratio of scoring rows to training rows to the usual 1/n.
    """
    gaps = np.array([x.score - y.score for x, y in zip(a, b, strict=True)])
    error = np.sqrt(gaps.var(ddof=1) * (1 / len(gaps) + 1 / (FOLDS - 1)))
    reach = student.ppf(1 - 0.025 / tries, len(gaps) - 1) * error
    return Difference(float(gaps.mean()), float(gaps.mean() - reach), float(gaps.mean() + reach))


@dataclass(frozen=True)
class Standings:
    order: list[str]  # best first
    gaps: dict[str, Difference]  # to the leader
    close: list[str]  # others that cannot be told from the leader
    beat_trivial: list[str]

    @property
    def leader(self) -> str:
        return self.order[0]

    @property
    def verdict(self) -> str:
        if not self.beat_trivial:
            return "nothing"
        if not self.close:
            return "clear"
        return "linear" if "linear" in (self.leader, *self.close) else "close"


def standings(results: dict[str, list[Scored]]) -> Standings:
    order = sorted(results, key=lambda name: -mean_of(results[name]).score)
    gaps = {name: paired_difference(results[name], results[order[0]]) for name in order}
    tries = len(CONTENDERS) + 1
    wins = [n for n in order if paired_difference(results[n], results["trivial"], tries).low > 0]
    close = [name for name in order[1:] if gaps[name].high >= 0 and name != "trivial"]
    return Standings(order, gaps, close, wins)


def column_importances(problem: Problem, fit: Fit, settings: Settings, fold: int) -> Floats:
    """The score lost on one fold when a column, with all its 0/1 parts, is shuffled."""
    data, origins = encoded(problem, *fold_rows(problem, fold, REPEATS * settings.seed))
    model = fit(with_training_noise(data, settings.noise, settings.seed), settings)
    X, rng = data.test.X, np.random.default_rng(settings.seed)

    def score(X: Floats) -> float:
        return score_of(problem, data, model.staged(X, [model.n_rounds])[0])

    shuffles = (np.where(origins == c, rng.permutation(X), X) for c in range(origins.max() + 1))
    return score(X) - np.array([score(shuffled) for shuffled in shuffles])


def short_rules(problem: Problem, noise: float, seed: int) -> tuple[Dataset, RuleEnsemble, float]:
    """A few terms from one fold's training rows, and their score on its other rows."""
    data = with_training_noise(encoded(problem, *fold_rows(problem, 0, seed))[0], noise, seed)
    model = fit_rules(data, replace(RULE_DEFAULTS, seed=seed), SHOWN_TERMS)
    return data, model, score_of(problem, data, model.staged(data.test.X, [model.n_rounds])[0])
