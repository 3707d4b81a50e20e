"""Every method on the same folds."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.dummy import DummyClassifier, DummyRegressor

from ensemble_core.algorithms.permutation import permutation_importance
from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset, with_training_noise
from ensemble_core.data.encoding import MOST_LESSON_ROWS, encoded, fullest_fold, one_against_rest
from ensemble_core.data.folds import FOLDS, Cases, Fold, dealt, folds_of, sampled
from ensemble_core.ensembles.fold_scores import (
    Fit,
    Recipe,
    Threshold,
    fold_data,
    metric_of,
    predictor,
    score_of,
    scored,
    sought_class,
)
from ensemble_core.ensembles.predictors import LibraryModel
from ensemble_core.ensembles.rule_ensemble import RULE_DEFAULTS, RuleEnsemble, fit_rules
from ensemble_core.ensembles.standings import NAIVE, Standings, mean_of
from ensemble_core.ensembles.tree_sum import TreeSum
from ensemble_core.libraries.scikit_learn import forest_model, linear_model, read_average
from ensemble_core.libraries.tuned_lightgbm import fit_tuned, stopped_early
from ensemble_core.methods import METHODS
from ensemble_core.settings import Settings, Tuning

DEFAULTS = Settings(noise=0.0, n_estimators=50, learning_rate=0.2, num_leaves=8, reg_lambda=1.0)
# The quick ones first, so that a useful answer comes early.
CONTENDERS = (
    *("tree", "lightgbm", "xgboost", "forest", "gbdt", "isle", "adaboost", "rules"),
    *("bagging", "pasting", "voting", "stacking"),
)
QUICK = ("tree", "lightgbm", "xgboost", "forest", "gbdt")
# The easiest to explain and to look after first.
BY_SIMPLICITY = (
    *("linear", "tree", "rules", "forest", "bagging", "pasting"),
    *("lightgbm", "xgboost", "gbdt", "adaboost", "isle", "voting", "stacking"),
)
TUNED = "tuned"  # LightGBM with the learner's own Tuning
SHOWN_TERMS = 7
QUICK_FOREST = Settings(noise=0.0, n_estimators=20)


def baselines(cases: Cases) -> tuple[str, ...]:
    return ("trivial", "latest", "linear") if cases.split == "time" else ("trivial", "linear")


def fit_trivial(data: Dataset, settings: Settings) -> LibraryModel:
    """Always the commonest class, or the mean."""
    return LibraryModel(
        (DummyClassifier() if data.n_classes else DummyRegressor()).fit(*data.train)
    )


def fit_latest(data: Dataset, settings: Settings) -> LibraryModel:
    """Always the target of the last training row, which under a split in time is the latest."""
    dummy = DummyClassifier if data.n_classes else DummyRegressor
    return LibraryModel(dummy(strategy="constant", constant=data.train.y[-1]).fit(*data.train))


def fit_linear(data: Dataset, settings: Settings) -> LibraryModel:
    return LibraryModel(linear_model(settings, data.n_classes).fit(*data.train))


def forest_columns(n_classes: int) -> str | float:
    """For numbers, the square root of the columns is too few when only some of them matter."""
    return "sqrt" if n_classes else 0.5


def fit_usual_forest(data: Dataset, settings: Settings) -> TreeSum:
    model = forest_model(settings, data.n_classes, forest_columns(data.n_classes))
    return read_average(model.fit(*data.train).estimators_, data.n_classes)


def entry(name: str, sliders: Settings, n_classes: int) -> tuple[Fit, Settings]:
    """How a method is fitted. Each takes the sliders that suit it, and keeps its other settings."""
    if plain := {"trivial": fit_trivial, "latest": fit_latest, "linear": fit_linear}.get(name):
        return plain, Settings(sliders.noise, reg_lambda=sliders.reg_lambda, seed=sliders.seed)
    method = METHODS[name]
    fit = fit_usual_forest if name == "forest" else method.fit
    return fit, method.compared_at(sliders, n_classes)


def flattery(cases: Cases) -> tuple[float, float]:
    """A quick forest's score under the table's own split, and under a random one."""
    rows, has_classes = cases.final_fold.train, bool(cases.class_names)
    kept = rows[
        sampled(cases.y[rows], cases.units[rows], cases.split, has_classes, MOST_LESSON_ROWS)
    ]
    own = folds_of(cases, DEFAULTS.seed)
    honest = [Fold(np.intersect1d(train, kept), test) for train, test in own]
    deal = dealt(cases.y[kept], np.arange(len(kept)), "random", False, FOLDS, DEFAULTS.seed)
    random = [Fold(kept[train], kept[test]) for train, test in deal]

    def mean_score(folds: list[Fold]) -> float:
        usable = [fold for fold in folds if cases.can_learn(fold)] or [fullest_fold(cases, 0)]
        return mean_of([scored(cases, fit_usual_forest, QUICK_FOREST, f) for f in usable]).score

    return mean_score(honest), mean_score(random)


def simplest(ranking: Standings) -> str:
    """Of the models that cannot be told from the best of them."""
    best = next(name for name in ranking.order if name not in NAIVE)
    return min([best, *ranking.close], key=BY_SIMPLICITY.index)


def recipe_for(
    method: str, sliders: Settings, n_classes: int, tuning: Tuning | None, cut: Threshold | None
) -> Recipe:
    if tuning and method == TUNED:
        return Recipe(method, fit_tuned, tuning, cut)
    return Recipe(method, *entry(method, sliders, n_classes), cut)


def settled(cases: Cases, recipe: Recipe) -> Recipe:
    """Ready to fit: a tuned model's rounds are chosen by early stopping."""
    if isinstance(recipe.settings, Tuning):
        return replace(recipe, settings=stopped_early(cases, recipe.settings))
    return recipe


class Portrait(NamedTuple):
    importances: Floats  # the score lost when a column, with all its 0/1 parts, is shuffled
    seen: float  # the score on the training rows
    unseen: float
    counts: list[int]  # for the class that is sought: found, missed, and false alarms


def portrait(cases: Cases, recipe: Recipe, folds: list[Fold], at: int) -> Portrait:
    """One model on one fold."""
    data, origins, *_ = fold_data(cases, folds[at], recipe.settings)
    (X, y), rng, metric = data.test, np.random.default_rng(recipe.settings.seed), metric_of(cases)
    predict = predictor(metric, data, recipe.fit(data, recipe.settings), recipe.threshold)

    def losses(tables: Floats) -> Floats:
        return np.array([-score_of(metric, data, predict(table)) for table in tables])

    predicted, sought = predict(X), sought_class(cases, recipe.threshold)
    said, real = predicted == sought, y == sought
    return Portrait(
        permutation_importance(losses, X, origins, 1, rng),
        score_of(metric, replace(data, test=data.train), predict(data.train.X)),
        score_of(metric, data, predicted),
        [int(np.sum(rows)) for rows in (said & real, ~said & real, said & ~real)],
    )


class ShortRules(NamedTuple):
    data: Dataset
    model: RuleEnsemble
    metric: str
    score: float
    cut: float  # for classes, the total above which class 1 is predicted


def short_rules(cases: Cases, chosen: int, noise: float, seed: int) -> ShortRules:
    """A few terms from one fold, and their score. Of many classes, they tell the chosen one."""
    data = with_training_noise(encoded(cases, fullest_fold(cases, seed))[0], noise, seed)
    if data.n_classes > 2:
        data = one_against_rest(data, chosen)
        cases = replace(cases, y=(cases.y == chosen).astype(int), class_names=("0", "1"))
    model = fit_rules(data, replace(RULE_DEFAULTS, seed=seed), SHOWN_TERMS)
    metric, cut = metric_of(cases), 0.0
    score = score_of(metric, data, predictor(metric, data, model)(data.test.X))
    if metric == "balanced_accuracy":
        cut = float(2 * model.probabilities(data.train.X)[:, 1].mean() - 1)
    return ShortRules(data, model, metric, score, cut)
