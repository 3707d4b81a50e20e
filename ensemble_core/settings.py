"""The five sliders: their steps, and one set of values for them."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from inspect import signature
from typing import Any, Self

# Steps are coarse so that learners share cached results. None means "no limit".
STEPS: Mapping[str, Sequence[Any]] = {
    "noise": (0.0, 0.05, 0.1, 0.15, 0.2, 0.28, 0.3, 0.35, 0.4, 0.5),
    "n_estimators": (1, 2, 3, 5, 7, 11, 15, 20, 30, 50, 80, 100, 120, 160, 200, 300, 500),
    "learning_rate": (0.01, 0.03, 0.06, 0.08, 0.1, 0.2, 0.3, 0.45, 0.5, 0.7, 1.0),
    "num_leaves": (2, 3, 4, 6, 8, 15, 16, 32, 64, None),
    "reg_lambda": (0.0, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0),
}

# For pages on which a slider works on another scale.
ISLE_RATES = (0.0, *STEPS["learning_rate"])
LINEAR_PENALTIES = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0)
LASSO_PENALTIES = (0.0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0)
RULE_STEPS: Mapping[str, Sequence[Any]] = {
    "n_estimators": (1, 2, 3, 5, 11, 20, 30, 50, 80, 120, 200),
    "num_leaves": (2, 3, 4, 6, 8),  # deeper nodes make sentences that nobody can read
    "reg_lambda": (0.0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0),  # 0: held-out rows choose
}
BUDGETS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50)  # the most terms that a rule ensemble may keep
ETAS = (0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0)
USUAL_ETA = 0.5  # the share of the rows that one of ISLE's trees sees
USUAL_BUDGET = 30

# Ensembles are fitted at one of these sizes; a smaller one is the first trees of a larger.
FITTED_SIZES = (120, 200, 500)


@dataclass(frozen=True)
class Settings:
    """One value for each slider, and the seed of the data and the models."""

    noise: float = 0.28
    n_estimators: int = 120
    learning_rate: float = 0.1
    num_leaves: int | None = None
    reg_lambda: float = 0.0
    seed: int = 42

    def rounded_up(self) -> Self:
        """The same at the next fitted size, so that most moves of n_estimators refit nothing."""
        size = next((size for size in FITTED_SIZES if size >= self.n_estimators), self.n_estimators)
        return replace(self, n_estimators=size)

    def build(self, builder: Callable[..., Any], *args: Any, **options: Any) -> Any:
        """Call a builder, and give it each of these settings that it has an argument for."""
        return builder(*args, **arguments_for(builder, vars(self)) | options)


@dataclass(frozen=True)
class LinearSettings(Settings):
    """For a linear model, which does best with a 0/1 column for each level of a category."""


@dataclass(frozen=True)
class NativeSettings(Settings):
    """For a library that takes a table's categories and blanks as they are."""


@dataclass(frozen=True)
class Tuning(NativeSettings):
    """LightGBM's further settings."""

    min_rows: int = 20  # in a leaf
    row_share: float = 1.0  # that each tree draws
    column_share: float = 1.0


def depth_for(num_leaves: int | None) -> int | None:
    """The depth of the shallowest tree that has room for so many leaves. None means no limit."""
    return None if num_leaves is None else math.ceil(math.log2(num_leaves))


def tree_size(num_leaves: int | None) -> dict[str, Any]:
    """scikit-learn's arguments for a tree of at most so many leaves."""
    depth = depth_for(num_leaves)
    if depth is None or 2**depth == num_leaves:
        return {"max_depth": depth}
    return {"max_depth": depth, "max_leaf_nodes": num_leaves}


def arguments_for(function: Callable[..., Any], offered: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the offered values that the function names, in the order in which it does."""
    return {name: offered[name] for name in signature(function).parameters if name in offered}
