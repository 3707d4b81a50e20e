"""What the story shows: a rule ensemble on the twelve customers, and a staircase beside a line."""

from functools import partial
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

from ensemble_core.algorithms.isle import grow_trees, row_draws
from ensemble_core.algorithms.lasso import descend, lasso
from ensemble_core.algorithms.rules import distinct_rules
from ensemble_core.arrays import Bools, Floats
from ensemble_core.by_hand.rules import RULE_DEFAULTS
from ensemble_core.data.datasets import Dataset, signed
from ensemble_core.data.twelve import FEATURES, ON_A_PLANE
from ensemble_core.ensembles.scores import error_of
from ensemble_core.ensembles.terms import Condition, Rule, short_node_rules, term_values
from pages.lessons.rules.experiment import NodeTour, node_tour

SEED = RULE_DEFAULTS.seed
N_TREES = 4
ETA = 0.7  # eight of the twelve: with fewer, a tree often stops after one split
PENALTIES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
SLOPED_COLUMN = "last_month"
CURVE_POINTS = 300


class SmallEnsemble(NamedTuple):
    """Weights are rounded, so that the model that is printed is the one that runs."""

    rules: list[Rule]  # in the order in which the trees gave them
    nodes: list[int]  # how many nodes the first 1, 2, ... trees have, without their roots
    distinct: list[int]  # and how many rules those leave
    holds: Bools  # [customer, rule]
    fits: dict[float, tuple[float, Floats]]  # the intercept and the weights, by λ

    def scores(self, penalty: float) -> Floats:
        intercept, weights = self.fits[penalty]
        return np.asarray(intercept + self.holds @ weights).round(2)

    def right(self, penalty: float) -> int:
        return int(np.sum((self.scores(penalty) > 0) == ON_A_PLANE.y))


class SlopeFits(NamedTuple):
    x: Floats
    curves: dict[str, Floats]  # at each x, for "stairs" and for "line"
    errors: dict[str, float]  # on the fresh rows


def first_tree() -> NodeTour:
    return node_tour(Dataset("twelve", FEATURES[:2], 2, ON_A_PLANE, ON_A_PLANE), 4, SEED)


def small_ensemble() -> SmallEnsemble:
    """Its first tree sees all twelve, so that it is the tree on which the story opens."""
    X, y = ON_A_PLANE.X, signed(ON_A_PLANE.y)
    draws = [(np.ones(len(y)), SEED), *row_draws(len(y), N_TREES - 1, ETA, SEED)]
    found: list[tuple[Condition, ...]] = []
    nodes, distinct = [], []
    for tree in grow_trees(X, y, draws, RULE_DEFAULTS.learning_rate, max_depth=2):
        found += short_node_rules(tree, X).values()
        nodes.append(len(found))
        distinct.append(len(distinct_rules(found, X)))
    rules = [Rule(conditions) for conditions in distinct_rules(found, X)]
    values = term_values(rules, X)
    falling = PENALTIES[::-1]
    solved = lasso(values, y, falling, partial(descend, tol=1e-9, max_iter=100_000))
    fits = {
        penalty: (round(intercept, 2), weights.round(2))
        for penalty, (intercept, weights) in zip(falling, solved, strict=True)
    }
    return SmallEnsemble(rules, nodes, distinct, values > 0, fits)


def slope_fits(sales: Dataset, n_rules: int) -> SlopeFits:
    """On one feature, each split of a tree is one rule, and adds one step."""
    column = [sales.columns.index(SLOPED_COLUMN)]
    X = sales.train.X[:, column]
    fresh = sales.splits["fresh"]
    x = np.linspace(X.min(), X.max(), CURVE_POINTS)
    models = {
        "stairs": DecisionTreeRegressor(max_leaf_nodes=n_rules + 1, random_state=SEED),
        "line": LinearRegression(),
    }
    curves, errors = {}, {}
    for name, model in models.items():
        curves[name] = model.fit(X, sales.train.y).predict(x[:, None])
        errors[name] = float(error_of(model.predict(fresh.X[:, column]), fresh.y, 0))
    return SlopeFits(x, curves, errors)
