"""One row for each method. docs/extending.md says how to add one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ensemble_core.by_hand import adaboost, isle, rules
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.predictors import Fitted
from ensemble_core.libraries import lightgbm, readers, scikit_learn, xgboost
from ensemble_core.settings import (
    BUDGETS,
    ETAS,
    ISLE_RATES,
    LASSO_PENALTIES,
    LINEAR_PENALTIES,
    RULE_STEPS,
    STEPS,
    USUAL_BUDGET,
    USUAL_ETA,
    Settings,
    arguments_for,
)

MODEL_SLIDERS = tuple(name for name in STEPS if name != "noise")


@dataclass(frozen=True)
class Model:
    """A builder, which the app runs and the downloads quote, and the reader of what it fits.

    A builder is given what its arguments name: any of the settings, and any fact in `estimator`.
    """

    builder: Callable[..., Any]
    read: Callable[[Any, Dataset], Fitted] = readers.as_it_is
    for_two_classes: "Model | None" = None  # another that takes its place there

    def for_target(self, n_classes: int) -> "Model":
        return self.for_two_classes if n_classes == 2 and self.for_two_classes else self

    def estimator(self, data: Dataset, settings: Settings, **options: Any) -> Any:
        facts = {
            "n_classes": data.n_classes,
            "n_rows": len(data.train.y),
            "n_columns": len(data.columns),
            "categorical": list(data.categorical),
            "y": data.train.y,
        }
        return settings.build(self.builder, **arguments_for(self.builder, facts), **options)

    def __call__(self, data: Dataset, settings: Settings, **options: Any) -> Fitted:
        model = self.for_target(data.n_classes)
        return model.read(model.estimator(data, settings, **options).fit(*data.train), data)


class Option(NamedTuple):
    """A further argument of a builder, which the playground has a control for."""

    values: Sequence[Any]
    usual: Any
    needs_classes: bool = False


@dataclass(frozen=True)
class Method:
    fit: Model
    for_classes: Settings  # its reference settings
    for_numbers: Settings
    slowness: int  # a rank: a comparison runs the quickest first
    complexity: int  # a rank: of methods that score alike, the lowest is recommended
    at_work: Model | None = None  # how a comparison fits it, if not as the playground does
    takes_categories: bool = False  # at work, with blanks too, as they are
    is_compared_by_default: bool = False
    own_in_comparison: tuple[str, ...] = ()  # sliders that a comparison leaves at the reference
    steps: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # if not the usual ones
    options: Mapping[str, Option] = field(default_factory=dict)
    has_rounds: bool = True  # whether it can be shown tree by tree
    nested: bool = True  # whether a smaller ensemble is the first trees of a larger one
    is_one_against_rest: bool = False  # with three or more classes
    library: str | None = None  # one that may fail to load

    @property
    def unused(self) -> tuple[str, ...]:
        """The sliders that its builder has no argument for."""
        used = arguments_for(self.fit.builder, STEPS)
        return tuple(name for name in MODEL_SLIDERS if name not in used)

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


METHODS = {
    "tree": Method(
        Model(scikit_learn.tree_model, readers.read_one_tree),
        Settings(n_estimators=1, num_leaves=32),
        Settings(n_estimators=1, num_leaves=8),
        slowness=1,
        complexity=1,
        is_compared_by_default=True,
        own_in_comparison=("num_leaves",),
        has_rounds=False,
        nested=False,
    ),
    "voting": Method(
        Model(scikit_learn.voting_model),
        Settings(n_estimators=3, num_leaves=32, reg_lambda=1.0),
        Settings(n_estimators=3, num_leaves=32, reg_lambda=1.0),
        slowness=10,
        complexity=10,
        own_in_comparison=("num_leaves",),
        steps={"reg_lambda": LINEAR_PENALTIES},
        options={"vote": Option(("hard", "soft"), "hard", needs_classes=True)},
        has_rounds=False,
        nested=False,
    ),
    "bagging": Method(
        Model(scikit_learn.bagging_model, readers.read_average),
        Settings(),
        Settings(),
        slowness=9,
        complexity=4,
        own_in_comparison=("num_leaves",),
    ),
    "pasting": Method(
        Model(scikit_learn.pasting_model, readers.read_average),
        Settings(),
        Settings(),
        slowness=9,
        complexity=4,
        own_in_comparison=("num_leaves",),
    ),
    "forest": Method(
        Model(scikit_learn.forest_model, readers.read_average),
        Settings(n_estimators=200),
        Settings(n_estimators=200),
        slowness=4,
        complexity=3,
        at_work=Model(scikit_learn.forest_at_work, readers.read_average),
        is_compared_by_default=True,
        own_in_comparison=("num_leaves",),
    ),
    "extra_trees": Method(
        Model(scikit_learn.extra_trees_model, readers.read_average),
        Settings(n_estimators=200),
        Settings(n_estimators=200),
        slowness=6,
        complexity=4,
        own_in_comparison=("num_leaves",),
    ),
    "adaboost": Method(
        Model(
            scikit_learn.adaboost_model,
            readers.read_adaboost,
            for_two_classes=Model(adaboost.two_class_adaboost, adaboost.read_two_class_adaboost),
        ),
        Settings(n_estimators=80, learning_rate=0.5, num_leaves=2),
        Settings(n_estimators=80, learning_rate=0.5, num_leaves=8),
        slowness=7,
        complexity=8,
        at_work=Model(scikit_learn.adaboost_model, readers.explained_adaboost),
    ),
    "gbdt": Method(
        Model(scikit_learn.gbdt_model, readers.read_gbdt),
        Settings(learning_rate=0.08, num_leaves=4),
        Settings(n_estimators=160, learning_rate=0.06, num_leaves=4),
        slowness=5,
        complexity=7,
        at_work=Model(scikit_learn.gbdt_model, readers.explained_gbdt),
        is_compared_by_default=True,
    ),
    "xgboost": Method(
        Model(xgboost.xgboost_for_any_units, xgboost.read_xgboost),
        Settings(learning_rate=0.08, num_leaves=8, reg_lambda=1.0),
        Settings(learning_rate=0.08, num_leaves=8, reg_lambda=1.0),
        slowness=3,
        complexity=6,
        at_work=Model(xgboost.xgboost_at_work, xgboost.explained_xgboost),
        takes_categories=True,
        is_compared_by_default=True,
        library="xgboost",
    ),
    "lightgbm": Method(
        Model(lightgbm.lightgbm_model, lightgbm.read_lightgbm),
        Settings(learning_rate=0.08, num_leaves=15),
        Settings(learning_rate=0.08, num_leaves=15),
        slowness=2,
        complexity=5,
        at_work=Model(lightgbm.lightgbm_at_work, lightgbm.explained_lightgbm),
        takes_categories=True,
        is_compared_by_default=True,
        library="lightgbm",
    ),
    "stacking": Method(
        Model(scikit_learn.stacking_model),
        Settings(num_leaves=16, reg_lambda=1.0),
        Settings(num_leaves=16, reg_lambda=1.0),
        slowness=11,
        complexity=11,
        own_in_comparison=("num_leaves",),
        steps={"reg_lambda": LINEAR_PENALTIES},
        has_rounds=False,
        nested=False,
    ),
    "isle": Method(
        Model(isle.isle_model, isle.read_isle),
        Settings(num_leaves=6, reg_lambda=0.01),
        Settings(n_estimators=200, num_leaves=6, reg_lambda=0.001),
        slowness=6,
        complexity=9,
        own_in_comparison=("reg_lambda",),
        steps={"learning_rate": ISLE_RATES, "reg_lambda": LASSO_PENALTIES},
        options={"eta": Option(ETAS, USUAL_ETA), "columns": Option(("all", "sqrt"), "all")},
        nested=False,
        is_one_against_rest=True,
    ),
    "rules": Method(
        Model(rules.rules_model, rules.read_rules),
        rules.RULE_DEFAULTS,
        rules.RULE_DEFAULTS,
        slowness=8,
        complexity=2,
        own_in_comparison=("num_leaves", "reg_lambda"),
        steps=RULE_STEPS,
        options={"budget": Option(BUDGETS, USUAL_BUDGET)},
        has_rounds=False,
        nested=False,
        is_one_against_rest=True,
    ),
}
