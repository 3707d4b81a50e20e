"""Every method on the same folds."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
from sklearn.dummy import DummyClassifier, DummyRegressor

from ensemble_core.algorithms.permutation import permutation_importance
from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset, with_training_noise
from ensemble_core.data.encoding import MOST_LESSON_ROWS, encoded, fullest_fold, one_against_rest
from ensemble_core.data.folds import FOLDS, Cases, Fold, dealt, folds_of, sampled
from ensemble_core.ensembles.contributions import contributions
from ensemble_core.ensembles.fold_scores import (
    Fit,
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
from ensemble_core.ensembles.predictors import LibraryModel
from ensemble_core.ensembles.rule_ensemble import RULE_DEFAULTS, RuleEnsemble, fit_rules
from ensemble_core.ensembles.standings import NAIVE, Standings, mean_of
from ensemble_core.ensembles.tree_sum import TreeSum
from ensemble_core.libraries.lightgbm import fit_native_lightgbm
from ensemble_core.libraries.scikit_learn import (
    forest_model,
    gbdt_model,
    linear_model,
    read_average,
    read_gbdt,
)
from ensemble_core.libraries.tuned_lightgbm import fit_tuned, stopped_early
from ensemble_core.libraries.xgboost import fit_native_xgboost
from ensemble_core.methods import METHODS, fit_library_adaboost, fit_voting
from ensemble_core.settings import LinearSettings, NativeSettings, Settings, Tuning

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


@dataclass(frozen=True)
class GradientBoosted(LibraryModel):
    contributions: Callable[[Floats], Floats] | None = None


def fit_library_gbdt(data: Dataset, settings: Settings) -> GradientBoosted:
    """With the library's own probabilities, which the sum of its trees matches less exactly."""
    X, y = data.train
    model = gbdt_model(settings, data.n_classes).fit(X, y)
    trees = read_gbdt(model, data.n_classes, X)
    return GradientBoosted(model, contributions=partial(contributions, trees, X))


def fit_soft_voting(data: Dataset, settings: Settings) -> LibraryModel:
    """So that its class agrees with its probabilities."""
    return fit_voting(data, settings, "soft")


# Where a method is fitted here as it would be at work, and not as in the playground.
AT_WORK: dict[str, Fit] = {
    "forest": fit_usual_forest,
    "gbdt": fit_library_gbdt,
    "voting": fit_soft_voting,
    "adaboost": fit_library_adaboost,
}
NATIVE: dict[str, Fit] = {"lightgbm": fit_native_lightgbm, "xgboost": fit_native_xgboost}


def entry(name: str, sliders: Settings, n_classes: int) -> tuple[Fit, Settings]:
    """How a method is fitted. Each takes the sliders that suit it, and keeps its other settings."""
    if plain := {"trivial": fit_trivial, "latest": fit_latest, "linear": fit_linear}.get(name):
        return plain, LinearSettings(
            sliders.noise, reg_lambda=sliders.reg_lambda, seed=sliders.seed
        )
    settings = METHODS[name].compared_at(sliders, n_classes)
    if name in NATIVE:
        return NATIVE[name], NativeSettings(**asdict(settings))
    return AT_WORK.get(name, METHODS[name].fit), settings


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
    seen = seen_rows(cases, folds[at], recipe.settings, data)
    (X, y), rng, metric = data.test, np.random.default_rng(recipe.settings.seed), metric_of(cases)
    predict = predictor(metric, seen, recipe.fit(data, recipe.settings), recipe.threshold)

    def losses(tables: Floats) -> Floats:
        return np.array([-score_of(metric, data, predict(table)) for table in tables])

    predicted, sought = predict(X), sought_class(cases, recipe.threshold)
    said, real = predicted == sought, y == sought
    return Portrait(
        permutation_importance(losses, X, origins, 1, rng),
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
    metric, cut = metric_of(cases), 0.0
    score = score_of(metric, data, predictor(metric, data.train.X, model)(data.test.X))
    if metric == "balanced_accuracy":
        cut = float(2 * model.probabilities(data.train.X)[:, 1].mean() - 1)
    return ShortRules(data, model, metric, score, cut)
