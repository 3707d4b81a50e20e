"""Every method on the same folds."""

from dataclasses import asdict, replace
from typing import NamedTuple

import numpy as np

from ensemble_core.algorithms.permutation import permutation_importance
from ensemble_core.arrays import Floats
from ensemble_core.by_hand.rules import RULE_DEFAULTS, fit_rules
from ensemble_core.data.datasets import Dataset, with_training_noise
from ensemble_core.data.encoding import MOST_LESSON_ROWS, encoded, fullest_fold, one_against_rest
from ensemble_core.data.folds import FOLDS, Cases, Fold, folds_of, make_folds, sampled
from ensemble_core.ensembles.fold_scores import (
    Recipe,
    Threshold,
    fold_data,
    metric_of,
    predictor,
    score_of,
    scored,
    seen_rows,
    sought_class,
)
from ensemble_core.ensembles.rule_ensemble import RuleEnsemble
from ensemble_core.ensembles.standings import NAIVE, Standings, mean_of
from ensemble_core.libraries.scikit_learn import (
    latest_model,
    linear_model,
    trivial_model,
)
from ensemble_core.libraries.tuned_lightgbm import fit_tuned, stopped_early
from ensemble_core.methods import METHODS, Model
from ensemble_core.settings import LinearSettings, NativeSettings, Settings, Tuning

DEFAULTS = Settings(noise=0.0, n_estimators=50, learning_rate=0.2, num_leaves=8, reg_lambda=1.0)
# The quick ones first, so that a useful answer comes early.
CONTENDERS = tuple(sorted(METHODS, key=lambda name: METHODS[name].slowness))
QUICK = tuple(name for name in CONTENDERS if METHODS[name].is_compared_by_default)
# The easiest to explain and to look after first.
BY_SIMPLICITY = ("linear", *sorted(METHODS, key=lambda name: METHODS[name].complexity))
BASELINES = {
    "trivial": Model(trivial_model),
    "latest": Model(latest_model),
    "linear": Model(linear_model),
}
TUNED = "tuned"  # LightGBM with the learner's own Tuning
SHOWN_TERMS = 7
QUICK_FOREST = Settings(noise=0.0, n_estimators=20)


def baselines(cases: Cases) -> tuple[str, ...]:
    return ("trivial", "latest", "linear") if cases.split == "time" else ("trivial", "linear")


def entry(name: str, sliders: Settings, n_classes: int) -> tuple[Model, Settings]:
    """How a method is fitted. Each takes the sliders that suit it, and keeps its other settings."""
    if name in BASELINES:
        settings = LinearSettings(sliders.noise, reg_lambda=sliders.reg_lambda, seed=sliders.seed)
        return BASELINES[name], settings
    method = METHODS[name]
    compared = method.compared_at(sliders, n_classes)
    kind = NativeSettings if method.takes_categories else Settings
    return method.at_work or method.fit, kind(**asdict(compared))


def honest_and_random_scores(cases: Cases) -> tuple[float, float]:
    """A quick forest's score under the table's own split, and under a random one."""
    rows = cases.final_fold.train
    has_classes = bool(cases.class_names)
    kept = rows[
        sampled(cases.y[rows], cases.units[rows], cases.split, has_classes, MOST_LESSON_ROWS)
    ]
    own = folds_of(cases, DEFAULTS.seed)
    honest = [Fold(np.intersect1d(train, kept), test) for train, test in own]
    shuffled = make_folds(
        cases.y[kept], np.arange(len(kept)), "random", False, FOLDS, DEFAULTS.seed
    )
    random = [Fold(kept[train], kept[test]) for train, test in shuffled]
    forest, _ = entry("forest", DEFAULTS, len(cases.class_names))

    def mean_score(folds: list[Fold]) -> float:
        usable = [fold for fold in folds if cases.can_learn(fold)] or [fullest_fold(cases, 0)]
        return mean_of([scored(cases, forest, QUICK_FOREST, f) for f in usable]).score

    return mean_score(honest), mean_score(random)


def simplest(ranking: Standings) -> str:
    """Of the models that cannot be told from the best of them, and that are ahead of guessing."""
    ahead = [name for name in ranking.order if name not in (*NAIVE, *ranking.behind_trivial)]
    if not ahead:
        return "trivial"
    return min([ahead[0], *(n for n in ahead if n in ranking.close)], key=BY_SIMPLICITY.index)


def recipe_for(
    method: str, sliders: Settings, n_classes: int, tuning: Tuning | None, cut: Threshold | None
) -> Recipe:
    """Noise is for experiments, so a model that is meant for use never gets any."""
    if tuning and method == TUNED:
        return Recipe(method, fit_tuned, replace(tuning, noise=0.0), cut)
    return Recipe(method, *entry(method, replace(sliders, noise=0.0), n_classes), cut)


def with_best_round(cases: Cases, recipe: Recipe) -> Recipe:
    """Ready to fit: a tuned model's rounds are chosen by early stopping."""
    if isinstance(recipe.settings, Tuning):
        return replace(recipe, settings=stopped_early(cases, recipe.settings))
    return recipe


class Diagnosis(NamedTuple):
    importances: Floats  # the score lost when a column, with all its 0/1 parts, is shuffled
    seen: float  # the score on the training rows
    unseen: float
    counts: list[int]  # for the class that is sought: found, missed, and false alarms


def diagnose(cases: Cases, recipe: Recipe, folds: list[Fold], at: int) -> Diagnosis:
    """One model on one fold."""
    data, origins, *_ = fold_data(cases, folds[at], recipe.settings)
    seen = seen_rows(cases, folds[at], recipe.settings, data)
    X, y = data.test
    rng = np.random.default_rng(recipe.settings.seed)
    metric = metric_of(cases)
    predict = predictor(metric, seen, recipe.fit(data, recipe.settings), recipe.threshold)

    def loss(table: Floats) -> float:
        return -score_of(metric, data, predict(table))

    predicted = predict(X)
    sought = sought_class(cases, recipe.threshold)
    said = predicted == sought
    real = y == sought
    return Diagnosis(
        permutation_importance(loss, X, origins, 1, rng),
        score_of(metric, replace(data, test=data.train), predict(seen)),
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
    metric = metric_of(cases)
    cut = 0.0
    score = score_of(metric, data, predictor(metric, data.train.X, model)(data.test.X))
    if metric == "balanced_accuracy":
        cut = float(2 * model.probabilities(data.train.X)[:, 1].mean() - 1)
    return ShortRules(data, model, metric, score, cut)
