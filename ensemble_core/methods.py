"""Every method behind one signature, fit(data, settings), with its reference settings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from ensemble_core.algorithms.adaboost import Round, adaboost
from ensemble_core.algorithms.isle import (
    grow_trees,
    plain_weights,
    row_draws,
    tree_outputs,
    weigh_trees,
)
from ensemble_core.algorithms.lasso import descend, lasso
from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset, signed
from ensemble_core.data.encoding import one_against_rest
from ensemble_core.ensembles.contributions import with_contributions
from ensemble_core.ensembles.predictors import Fitted, LibraryModel, OneForEachClass, WeightedMedian
from ensemble_core.ensembles.rule_ensemble import RULE_DEFAULTS, fit_rules
from ensemble_core.ensembles.stumps import WeakLearner, gini_stumps
from ensemble_core.ensembles.tree import Tree
from ensemble_core.ensembles.tree_sum import TreeSum
from ensemble_core.libraries.lightgbm import lightgbm_model, read_lightgbm
from ensemble_core.libraries.scikit_learn import (
    adaboost_model,
    bagging_model,
    forest_model,
    gbdt_model,
    read_average,
    read_gbdt,
    read_samme,
    read_tree,
    stacking_model,
    tree_model,
    voting_model,
)
from ensemble_core.libraries.xgboost import read_xgboost, xgboost_model
from ensemble_core.settings import (
    ISLE_RATES,
    LASSO_PENALTIES,
    LINEAR_PENALTIES,
    RULE_STEPS,
    USUAL_ETA,
    Settings,
    tree_size,
)


def fit_tree(data: Dataset, settings: Settings) -> TreeSum:
    return read_average([tree_model(settings, data.n_classes).fit(*data.train)], data.n_classes)


def fit_voting(data: Dataset, settings: Settings, vote: str = "hard") -> LibraryModel:
    return LibraryModel(voting_model(settings, data.n_classes, vote).fit(*data.train))


def fit_bagging(data: Dataset, settings: Settings) -> TreeSum:
    model = bagging_model(settings, data.n_classes).fit(*data.train)
    return read_average(model.estimators_, data.n_classes)


def fit_pasting(data: Dataset, settings: Settings) -> TreeSum:
    model = bagging_model(settings, data.n_classes, bootstrap=False).fit(*data.train)
    return read_average(model.estimators_, data.n_classes)


def fit_forest(data: Dataset, settings: Settings) -> TreeSum:
    model = forest_model(settings, data.n_classes).fit(*data.train)
    return read_average(model.estimators_, data.n_classes)


def weighted_trees(X: Floats, y: Floats, num_leaves: int | None, seed: int) -> WeakLearner:
    """The weak learner of AdaBoostClassifier: Gini trees, with its sequence of seeds."""
    if num_leaves == 2:
        return gini_stumps(X, y)
    seeds, X, labels = np.random.RandomState(seed), X.astype(np.float32), y.astype(int)
    luck = np.random.RandomState()  # seeding it again is far quicker than making one for each tree
    model = tree_model(Settings(num_leaves=num_leaves), 2).set_params(random_state=luck)

    def fit(weights: Floats) -> Tree:
        luck.seed(seeds.randint(2**31 - 1))
        tree = read_tree(model.fit(X, labels, sample_weight=weights, check_input=False))
        return replace(tree, value=np.where(tree.value > 0, 1.0, -1.0))

    return fit


def boost_trees(data: Dataset, settings: Settings) -> list[Round]:
    """The hand-written AdaBoost on a table of two classes, under the sliders."""
    X, y = data.train.X, signed(data.train.y)
    learner = weighted_trees(X, y, settings.num_leaves, settings.seed)
    return adaboost(X, y, learner, settings.n_estimators, settings.learning_rate)


def read_adaboost(rounds: list[Round]) -> TreeSum:
    # AdaBoost's f(x) estimates half the log-odds.
    return TreeSum([r.tree.scaled(r.alpha) for r in rounds], 2, log_odds=2)


def fit_adaboost(data: Dataset, settings: Settings) -> Fitted:
    """Our own code for two classes; the library's SAMME for more, and AdaBoost.R2 for numbers."""
    if data.n_classes == 2:
        return read_adaboost(boost_trees(data, settings))
    return fit_library_adaboost(data, settings)


def fit_library_adaboost(data: Dataset, settings: Settings) -> Fitted:
    model = adaboost_model(settings, data.n_classes).fit(*data.train)
    if not data.n_classes:
        return WeightedMedian(model)
    return with_contributions(read_samme(model, data.n_classes), data.train.X)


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


def fit_stacking(data: Dataset, settings: Settings) -> LibraryModel:
    return LibraryModel(stacking_model(settings, data.n_classes).fit(*data.train))


def lasso_stage(
    outputs: Floats, y: Floats, penalties: Sequence[float], tolerance: float = 1e-4
) -> list[tuple[float, Floats]]:
    """ISLE's second stage. Trees are so alike that coordinate descent needs many passes."""
    solve = partial(descend, tol=tolerance, max_iter=100_000)
    return weigh_trees(outputs, y, partial(lasso, penalties=penalties, solve=solve))


def fit_isle(
    data: Dataset, settings: Settings, eta: float = USUAL_ETA, columns: str = "all"
) -> TreeSum:
    """Both stages of ISLE. λ = 0 leaves out the lasso."""
    X, y = data.train.X, signed(data.train.y, data.n_classes)
    draws = row_draws(len(y), settings.n_estimators, eta, settings.seed)
    nu, size = settings.learning_rate, tree_size(settings.num_leaves)
    grown = grow_trees(X, y, draws, nu, **size, max_features=None if columns == "all" else columns)
    start, weights, trees = float(y.mean()), plain_weights(len(grown), nu), map(read_tree, grown)
    if settings.reg_lambda == 0 and nu == 0:
        return TreeSum(list(trees), data.n_classes, start, averaged=True)
    if settings.reg_lambda > 0:
        start, weights = lasso_stage(tree_outputs(grown, X), y, [settings.reg_lambda])[0]
    return TreeSum(list(map(Tree.scaled, trees, weights)), data.n_classes, start)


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
    own_in_comparison: tuple[str, ...] = ()  # sliders that a comparison leaves at the reference
    steps: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    nested: bool = True  # whether a smaller ensemble is the first trees of a larger one
    library: str | None = None  # one that may fail to load

    def reference(self, n_classes: int) -> Settings:
        return self.for_classes if n_classes else self.for_numbers

    def compared_at(self, sliders: Settings, n_classes: int) -> Settings:
        kept = {*self.unused, *self.own_in_comparison}
        return replace(sliders, **{name: getattr(self.reference(n_classes), name) for name in kept})

    def beside(self, sliders: Settings, first: "Method", n_classes: int) -> Settings:
        """Its reference settings, with as many members as the method that it is shown beside."""
        own = replace(self.reference(n_classes), noise=sliders.noise, seed=sliders.seed)
        is_shared = self.nested and "n_estimators" not in first.unused
        return replace(own, n_estimators=sliders.n_estimators) if is_shared else own


NO_RATE_OR_PENALTY = ("learning_rate", "reg_lambda")

METHODS = {
    "tree": Method(
        fit_tree,
        Settings(n_estimators=1, num_leaves=32),
        Settings(n_estimators=1, num_leaves=8),
        unused=("n_estimators", *NO_RATE_OR_PENALTY),
        nested=False,
        own_in_comparison=("num_leaves",),
    ),
    "voting": Method(
        fit_voting,
        Settings(n_estimators=3, num_leaves=32, reg_lambda=1.0),
        Settings(n_estimators=3, num_leaves=32, reg_lambda=1.0),
        unused=("n_estimators", "learning_rate"),
        steps={"reg_lambda": LINEAR_PENALTIES},
        nested=False,
        own_in_comparison=("num_leaves",),
    ),
    "bagging": Method(
        fit_bagging,
        Settings(),
        Settings(),
        unused=NO_RATE_OR_PENALTY,
        own_in_comparison=("num_leaves",),
    ),
    "pasting": Method(
        fit_pasting,
        Settings(),
        Settings(),
        unused=NO_RATE_OR_PENALTY,
        own_in_comparison=("num_leaves",),
    ),
    "forest": Method(
        fit_forest,
        Settings(n_estimators=200),
        Settings(n_estimators=200),
        unused=NO_RATE_OR_PENALTY,
        own_in_comparison=("num_leaves",),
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
        own_in_comparison=("num_leaves",),
    ),
    "isle": Method(
        fit_any_isle,
        Settings(num_leaves=6, reg_lambda=0.01),
        Settings(n_estimators=200, num_leaves=6, reg_lambda=0.001),
        steps={"learning_rate": ISLE_RATES, "reg_lambda": LASSO_PENALTIES},
        nested=False,
        own_in_comparison=("reg_lambda",),
    ),
    "rules": Method(
        fit_any_rules,
        RULE_DEFAULTS,
        RULE_DEFAULTS,
        steps=RULE_STEPS,
        nested=False,
        own_in_comparison=("num_leaves", "reg_lambda"),
    ),
}
