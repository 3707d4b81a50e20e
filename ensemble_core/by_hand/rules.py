"""Fitting the hand-written rule ensemble."""

from functools import partial
from typing import Any

import numpy as np

from ensemble_core.algorithms.isle import grow_trees, row_draws
from ensemble_core.algorithms.lasso import lasso
from ensemble_core.algorithms.rules import pick_terms
from ensemble_core.arrays import Bools, Floats
from ensemble_core.by_hand.estimator import ScoringModel
from ensemble_core.data.datasets import Dataset, signed
from ensemble_core.digits import decimals_for
from ensemble_core.ensembles.predictors import Fitted, OneForEachClass
from ensemble_core.ensembles.quick_lasso import descend_on_few
from ensemble_core.ensembles.rule_ensemble import PATH_PENALTIES, RuleEnsemble, RulePath
from ensemble_core.ensembles.terms import Line, candidate_terms, term_values
from ensemble_core.settings import BUDGETS, USUAL_BUDGET, Settings, tree_size

HELD_OUT_SHARE = 0.25
ROWS_A_TREE = 0.5  # ISLE's η
RULE_DEFAULTS = Settings(n_estimators=80, learning_rate=0.1, num_leaves=4, reg_lambda=0.0)


def rules_model(
    n_classes: int,
    n_estimators: int,
    learning_rate: float,
    num_leaves: int | None,
    reg_lambda: float,
    seed: int,
    budget: int = USUAL_BUDGET,
) -> ScoringModel:
    """At most `budget` terms. With λ = 0 the held-out rows choose λ."""

    def fit_one(X: Floats, y: Floats) -> RuleEnsemble:
        path = solve_path(X, y, min(n_classes, 2), n_estimators, learning_rate, num_leaves, seed)
        return path.model(path.step_for(budget, reg_lambda))

    return ScoringModel(fit_one, n_classes)


def solve_path(
    X: Floats,
    y: Floats,
    n_classes: int,
    n_estimators: int,
    learning_rate: float,
    num_leaves: int | None,
    seed: int,
) -> RulePath:
    """Grow trees, read their rules, and solve the lasso for every λ. y is a number, or ±1."""
    terms = candidate_terms(rule_trees(X, y, n_estimators, learning_rate, num_leaves, seed), X)
    values = term_values(terms, X)
    spreads = values.std(axis=0)
    # A line is scaled to sd 1 and a rule stays 0 or 1, so a narrow rule pays more for its place.
    scales = np.where([isinstance(term, Line) for term in terms], spreads, 1.0)

    solve = partial(lasso, penalties=PATH_PENALTIES, solve=descend_on_few)
    held = held_out_rows(len(y), seed)
    fits, losses = pick_terms(np.asfortranarray(values / scales), y, held, solve, max(BUDGETS))
    weights = np.array([step for _, step in fits])
    used = np.flatnonzero(weights.any(axis=0))
    # Rounded for reading, so that the model that is printed is the one that runs.
    short_weights = [[float(f"{w:.3g}") for w in step] for step in (weights / scales)[:, used]]
    short_intercepts = [round(start, decimals_for(y.std())) for start, _ in fits]
    return RulePath(
        n_classes,
        len(terms),
        [terms[k] for k in used],
        spreads[used],
        np.array(short_intercepts),
        np.array(short_weights),
        losses,
    )


def rule_trees(
    X: Floats, y: Floats, n_estimators: int, learning_rate: float, num_leaves: int | None, seed: int
) -> Any:
    """Rules look too good on the rows that made them, so no tree sees the rows that judge λ."""
    seen = ~held_out_rows(len(y), seed)
    draws = row_draws(int(seen.sum()), n_estimators, ROWS_A_TREE, seed)
    return grow_trees(X[seen], y[seen], draws, learning_rate, **tree_size(num_leaves))


def held_out_rows(n_rows: int, seed: int) -> Bools:
    return np.random.default_rng(seed).permutation(n_rows) < HELD_OUT_SHARE * n_rows


def coded_target(data: Dataset) -> Floats:
    if data.n_classes > 2:
        raise ValueError("A rule ensemble needs a number or two classes as its target.")
    return signed(data.train.y, data.n_classes)


def rule_path(data: Dataset, settings: Settings) -> RulePath:
    return settings.build(solve_path, data.train.X, coded_target(data), data.n_classes)


def fit_rules(data: Dataset, settings: Settings, budget: int = USUAL_BUDGET) -> RuleEnsemble:
    """For a number or two classes."""
    model = settings.build(rules_model, data.n_classes, budget=budget)
    return model.fit_one(data.train.X, coded_target(data))


def read_rules(model: ScoringModel, data: Dataset) -> Fitted:
    return OneForEachClass(model.members_) if data.n_classes > 2 else model.members_[0]
