"""A fitted rule ensemble, and its whole path as λ falls."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ensemble_core.algorithms.isle import grow_trees, row_draws
from ensemble_core.algorithms.lasso import descend_on_few, lasso
from ensemble_core.algorithms.rules import pick_terms, simplest_good_step
from ensemble_core.arrays import Bools, Floats, Targets
from ensemble_core.data.datasets import Dataset, signed
from ensemble_core.digits import decimals_for
from ensemble_core.ensembles.predictors import either_class
from ensemble_core.ensembles.terms import Line, Term, candidate_terms, term_values
from ensemble_core.settings import BUDGETS, USUAL_BUDGET, Settings, tree_size

HELD_OUT_SHARE = 0.25
ROWS_A_TREE = 0.5  # ISLE's η
# Twenty to a factor of ten, so that terms join only a few at a time. At λ = 1 none has joined.
PATH_PENALTIES = tuple(float(f"{10 ** (-step / 20):.2g}") for step in range(61))
RULE_DEFAULTS = Settings(n_estimators=80, learning_rate=0.1, num_leaves=4, reg_lambda=0.0)


@dataclass(frozen=True)
class RuleEnsemble:
    """f(x) = intercept + Σ weight · term(x), with the most important term first."""

    n_classes: int
    intercept: float
    terms: list[Term]
    weights: Floats
    importances: Floats  # |weight| · sd(term), which for a rule of support s is |α|·sqrt(s(1 - s))
    n_rounds: int = 1

    def receipt(self, X: Floats) -> Floats:
        """What each term adds to the intercept, with a row for each x."""
        return term_values(self.terms, X) * self.weights

    def score(self, X: Floats) -> Floats:
        return self.intercept + term_values(self.terms, X) @ self.weights

    def predict(self, X: Floats) -> Targets:
        return (self.score(X) > 0).astype(int) if self.n_classes else self.score(X)

    def staged(self, X: Floats, rounds: Sequence[int]) -> Targets:
        return np.tile(self.predict(X), (len(rounds), 1))

    def staged_scores(self, X: Floats, rounds: Sequence[int]) -> Floats:
        return np.tile(self.score(X), (len(rounds), 1))

    def probabilities(self, X: Floats) -> Floats:
        return either_class(self.score(X))


@dataclass(frozen=True)
class RulePath:
    """The lasso's answer at each of the first PATH_PENALTIES. A step is a place in that list."""

    n_classes: int
    n_candidates: int
    terms: list[Term]  # those that some step uses
    spreads: Floats  # their standard deviations
    intercepts: Floats
    weights: Floats  # [step, term]
    held_out_losses: Floats  # [step, row], of a lasso that did not see those rows either

    @property
    def sizes(self) -> list[int]:
        return [int(size) for size in np.count_nonzero(self.weights, axis=1)]

    def last_step(self, budget: int) -> int:
        """Where λ must stop falling, because the next step has too many terms."""
        too_many = (step for step, size in enumerate(self.sizes) if size > budget)
        return next(too_many, len(self.sizes)) - 1

    def step_for(self, budget: int, penalty: float = 0.0) -> int:
        """The step of this λ, if the budget allows it. With λ = 0 the held-out rows choose."""
        last = self.last_step(budget)
        if penalty:
            return min(last, int(np.abs(np.array(PATH_PENALTIES) - penalty).argmin()))
        return simplest_good_step(self.held_out_losses[: last + 1])

    def model(self, step: int) -> RuleEnsemble:
        weights = self.weights[step]
        importances = np.abs(weights) * self.spreads
        kept = np.argsort(-importances, kind="stable")[: self.sizes[step]]
        terms, intercept = [self.terms[k] for k in kept], float(self.intercepts[step])
        return RuleEnsemble(self.n_classes, intercept, terms, weights[kept], importances[kept])


def held_out_rows(n_rows: int, seed: int) -> Bools:
    return np.random.default_rng(seed).permutation(n_rows) < HELD_OUT_SHARE * n_rows


def coded_target(data: Dataset) -> Floats:
    if data.n_classes > 2:
        raise ValueError("A rule ensemble needs a number or two classes as its target.")
    return signed(data.train.y, data.n_classes)


def rule_trees(data: Dataset, settings: Settings) -> Any:
    """Rules flatter the rows that made them, so the trees never see the rows that judge λ."""
    seen = ~held_out_rows(len(data.train.y), settings.seed)
    X, y = data.train.X[seen], coded_target(data)[seen]
    draws = row_draws(len(y), settings.n_estimators, ROWS_A_TREE, settings.seed)
    return grow_trees(X, y, draws, settings.learning_rate, **tree_size(settings.num_leaves))


def rule_path(data: Dataset, settings: Settings) -> RulePath:
    """Grow trees, read their rules, and solve the lasso for every λ."""
    X, y = data.train.X, coded_target(data)
    terms = candidate_terms(rule_trees(data, settings), X)
    values = term_values(terms, X)
    spreads = values.std(axis=0)
    # A line is scaled to sd 1 and a rule stays 0 or 1, so a narrow rule pays more for its place.
    scales = np.where([isinstance(term, Line) for term in terms], spreads, 1.0)

    solve = partial(lasso, penalties=PATH_PENALTIES, solve=descend_on_few)
    held = held_out_rows(len(y), settings.seed)
    fits, losses = pick_terms(values / scales, y, held, solve, max(BUDGETS))
    weights = np.array([step for _, step in fits])
    used = np.flatnonzero(weights.any(axis=0))
    # Rounded for reading, so that the model that is printed is the one that runs.
    short_weights = [[float(f"{w:.3g}") for w in step] for step in (weights / scales)[:, used]]
    short_intercepts = [round(start, decimals_for(y.std())) for start, _ in fits]
    return RulePath(
        data.n_classes,
        len(terms),
        [terms[k] for k in used],
        spreads[used],
        np.array(short_intercepts),
        np.array(short_weights),
        losses,
    )


def fit_rules(data: Dataset, settings: Settings, budget: int = USUAL_BUDGET) -> RuleEnsemble:
    """At most `budget` terms. With λ = 0 the held-out rows choose λ."""
    path = rule_path(data, settings)
    return path.model(path.step_for(budget, settings.reg_lambda))
