"""Every method behind one signature, fit(data, settings), with its reference settings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ensemble_core.adaboost import boost_trees
from ensemble_core.boosters import lightgbm_model, xgboost_model
from ensemble_core.data.datasets import Dataset
from ensemble_core.data.encoding import one_against_rest
from ensemble_core.fitted import Fitted, OneForEachClass, TreeSum, WeightedMedian, Whole
from ensemble_core.isle import grow_dictionary, lasso_stage, row_draws
from ensemble_core.models import (
    adaboost_model,
    bagging_model,
    forest_model,
    gbdt_model,
    stacking_model,
    tree_model,
    voting_model,
)
from ensemble_core.readers import (
    read_adaboost,
    read_average,
    read_gbdt,
    read_lightgbm,
    read_samme,
    read_xgboost,
)
from ensemble_core.rule_ensemble import RULE_DEFAULTS, RULE_STEPS, fit_rules
from ensemble_core.settings import ISLE_RATES, LASSO_PENALTIES, LINEAR_PENALTIES, Settings


def fit_tree(data: Dataset, settings: Settings) -> TreeSum:
    return read_average([tree_model(settings, data.n_classes).fit(*data.train)], data.n_classes)


def fit_voting(data: Dataset, settings: Settings, vote: str = "hard") -> Whole:
    return Whole(voting_model(settings, data.n_classes, vote).fit(*data.train))


def fit_bagging(data: Dataset, settings: Settings) -> TreeSum:
    model = bagging_model(settings, data.n_classes).fit(*data.train)
    return read_average(model.estimators_, data.n_classes)


def fit_pasting(data: Dataset, settings: Settings) -> TreeSum:
    model = bagging_model(settings, data.n_classes, bootstrap=False).fit(*data.train)
    return read_average(model.estimators_, data.n_classes)


def fit_forest(data: Dataset, settings: Settings) -> TreeSum:
    model = forest_model(settings, data.n_classes).fit(*data.train)
    return read_average(model.estimators_, data.n_classes)


def fit_adaboost(data: Dataset, settings: Settings) -> Fitted:
    """Our own code for two classes; the library's SAMME for more, and AdaBoost.R2 for numbers."""
    if data.n_classes == 2:
        return read_adaboost(boost_trees(data, settings))
    model = adaboost_model(settings, data.n_classes).fit(*data.train)
    return read_samme(model, data.n_classes) if data.n_classes else WeightedMedian(model)


def fit_gbdt(data: Dataset, settings: Settings) -> TreeSum:
    model = gbdt_model(settings, data.n_classes).fit(*data.train)
    return read_gbdt(model, data.n_classes, data.train.X)


def fit_xgboost(data: Dataset, settings: Settings) -> TreeSum:
    X, y = data.train
    model = xgboost_model(settings, data.n_classes)
    if data.n_classes or not 0 < y.std() < 1:
        return read_xgboost(model.fit(X, y), data.n_classes, X)
    # XGBoost drops any split that gains under 1e-6, so a target in small units is scaled up.
    fitted = read_xgboost(model.fit(X, y / y.std()), 0, X)
    trees = [tree.scaled(y.std()) for tree in fitted.trees]
    return replace(fitted, trees=trees, start=fitted.start * y.std())


def fit_lightgbm(data: Dataset, settings: Settings) -> TreeSum:
    model = lightgbm_model(settings, data.n_classes, len(data.train.y)).fit(*data.train)
    return read_lightgbm(model, data.n_classes, data.train.X)


def fit_stacking(data: Dataset, settings: Settings) -> Whole:
    return Whole(stacking_model(settings, data.n_classes).fit(*data.train))


def fit_isle(data: Dataset, settings: Settings, eta: float = 0.5, columns: str = "all") -> TreeSum:
    """Both stages of ISLE. λ = 0 leaves out the lasso."""
    X, y = data.train.X, 2.0 * data.train.y - 1 if data.n_classes else data.train.y
    draws = row_draws(len(y), settings.n_estimators, eta, settings.seed)
    max_features = None if columns == "all" else columns
    grown = grow_dictionary(X, y, draws, settings.learning_rate, settings.num_leaves, max_features)
    if settings.reg_lambda == 0 and grown.nu == 0:
        return TreeSum(grown.trees, data.n_classes, grown.start, averaged=True)
    start, weights = grown.start, grown.plain_weights
    if settings.reg_lambda > 0:
        start, weights = lasso_stage(grown.outputs(X), y, [settings.reg_lambda])[0]
    trees = [tree.scaled(weight) for tree, weight in zip(grown.trees, weights, strict=True)]
    return TreeSum(trees, data.n_classes, start)


def for_any_target(
    fit: Callable[..., Fitted], data: Dataset, settings: Settings, **options: Any
) -> Fitted:
    """A method that predicts one number takes three or more classes one at a time."""
    if data.n_classes <= 2:
        return fit(data, settings, **options)
    tables = (one_against_rest(data, chosen) for chosen in range(data.n_classes))
    return OneForEachClass([fit(table, settings, **options) for table in tables])


def fit_any_isle(data: Dataset, settings: Settings, **options: Any) -> Fitted:
    return for_any_target(fit_isle, data, settings, **options)


def fit_any_rules(data: Dataset, settings: Settings, **options: Any) -> Fitted:
    return for_any_target(fit_rules, data, settings, **options)


@dataclass(frozen=True)
class Method:
    fit: Callable[..., Fitted]
    for_classes: Settings
    for_numbers: Settings
    unused: tuple[str, ...] = ()  # sliders that mean nothing to it
    steps: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    nested: bool = True  # whether a smaller ensemble is the first trees of a larger one
    library: str | None = None  # one that may fail to load

    def reference(self, n_classes: int) -> Settings:
        return self.for_classes if n_classes else self.for_numbers


NO_RATE_OR_PENALTY = ("learning_rate", "reg_lambda")

METHODS = {
    "tree": Method(
        fit_tree,
        Settings(n_estimators=1, num_leaves=32),
        Settings(n_estimators=1, num_leaves=8),
        unused=("n_estimators", *NO_RATE_OR_PENALTY),
        nested=False,
    ),
    "voting": Method(
        fit_voting,
        Settings(n_estimators=3, num_leaves=32, reg_lambda=1.0),
        Settings(n_estimators=3, num_leaves=32, reg_lambda=1.0),
        unused=("n_estimators", "learning_rate"),
        steps={"reg_lambda": LINEAR_PENALTIES},
        nested=False,
    ),
    "bagging": Method(fit_bagging, Settings(), Settings(), unused=NO_RATE_OR_PENALTY),
    "pasting": Method(fit_pasting, Settings(), Settings(), unused=NO_RATE_OR_PENALTY),
    "forest": Method(
        fit_forest,
        Settings(n_estimators=200),
        Settings(n_estimators=200),
        unused=NO_RATE_OR_PENALTY,
    ),
    "adaboost": Method(
        fit_adaboost,
        Settings(n_estimators=80, learning_rate=0.5, num_leaves=2),
        Settings(n_estimators=80, learning_rate=0.5, num_leaves=8),
        unused=("reg_lambda",),
    ),
    "gbdt": Method(
        fit_gbdt,
        Settings(learning_rate=0.08, num_leaves=4),
        Settings(n_estimators=160, learning_rate=0.06, num_leaves=4),
        unused=("reg_lambda",),
    ),
    "xgboost": Method(
        fit_xgboost,
        Settings(learning_rate=0.08, num_leaves=8, reg_lambda=1.0),
        Settings(learning_rate=0.08, num_leaves=8, reg_lambda=1.0),
        library="xgboost",
    ),
    "lightgbm": Method(
        fit_lightgbm,
        Settings(learning_rate=0.08, num_leaves=15),
        Settings(learning_rate=0.08, num_leaves=15),
        library="lightgbm",
    ),
    "stacking": Method(
        fit_stacking,
        Settings(num_leaves=16, reg_lambda=1.0),
        Settings(num_leaves=16, reg_lambda=1.0),
        unused=("learning_rate",),
        steps={"reg_lambda": LINEAR_PENALTIES},
        nested=False,
    ),
    "isle": Method(
        fit_any_isle,
        Settings(num_leaves=6, reg_lambda=0.01),
        Settings(n_estimators=200, num_leaves=6, reg_lambda=0.001),
        steps={"learning_rate": ISLE_RATES, "reg_lambda": LASSO_PENALTIES},
        nested=False,
    ),
    "rules": Method(fit_any_rules, RULE_DEFAULTS, RULE_DEFAULTS, steps=RULE_STEPS, nested=False),
}
