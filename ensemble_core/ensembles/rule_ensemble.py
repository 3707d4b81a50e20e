"""Rule ensembles (Friedman and Popescu, 2008): the lasso picks a few rules and lines.

As in ISLE, the loss is squared error, and two classes are coded ±1.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import lasso_path

from ensemble_core.algorithms.isle import grow_dictionary, row_draws
from ensemble_core.algorithms.rules import Line, Term, candidate_terms, term_values
from ensemble_core.arrays import Bools, Floats, Targets
from ensemble_core.data.datasets import Dataset, signed
from ensemble_core.digits import decimals_for
from ensemble_core.ensembles.predictors import either_class
from ensemble_core.ensembles.tree import Tree
from ensemble_core.settings import Settings

HELD_OUT_SHARE = 0.25
ROWS_A_TREE = 0.5  # ISLE's η
# In standard errors. The usual 1 is so wide on a few dozen rows that it drops useful terms.
LENIENCY = 0.5
BUDGETS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50)
USUAL_BUDGET = 30
# Twenty to a factor of ten, so that terms join only a few at a time. At λ = 1 none has joined.
PATH_PENALTIES = tuple(float(f"{10 ** (-step / 20):.2g}") for step in range(61))
RULE_STEPS = {
    "n_estimators": (1, 2, 3, 5, 11, 20, 30, 50, 80, 120, 200),
    "num_leaves": (2, 3, 4, 6, 8),  # deeper nodes make sentences that nobody can read
    "reg_lambda": (0.0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0),  # 0: held-out rows choose
}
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
    trees: list[Tree]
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


def simplest_good_step(losses: Floats) -> int:
    """The largest λ whose loss, compared row by row, is close to the best."""
    excess = losses - losses[losses.mean(axis=1).argmin()]
    standard_errors = excess.std(axis=1) / np.sqrt(excess.shape[1])
    return int(np.argmax(excess.mean(axis=1) <= LENIENCY * standard_errors))


def held_out_rows(n_rows: int, seed: int) -> Bools:
    return np.random.default_rng(seed).permutation(n_rows) < HELD_OUT_SHARE * n_rows


def coded_target(data: Dataset) -> Floats:
    if data.n_classes > 2:
        raise ValueError("A rule ensemble needs a number or two classes as its target.")
    return signed(data.train.y, data.n_classes)


def rule_path(data: Dataset, settings: Settings) -> RulePath:
    """Grow trees, read their rules, and solve the lasso for every λ."""
    X, y = data.train.X, coded_target(data)
    held = held_out_rows(len(y), settings.seed)
    # Rules flatter the rows that made them, so the trees never see the rows that judge λ.
    draws = row_draws(int(np.sum(~held)), settings.n_estimators, ROWS_A_TREE, settings.seed)
    grown = grow_dictionary(X[~held], y[~held], draws, settings.learning_rate, settings.num_leaves)
    terms = candidate_terms(grown.trees, X)
    values = term_values(terms, X)
    spreads = values.std(axis=0)
    # A line is scaled to sd 1 and a rule stays 0 or 1, so a narrow rule pays more for its place.
    scales = np.where([isinstance(term, Line) for term in terms], spreads, 1.0)

    intercepts, weights = lasso_steps(values / scales, y, PATH_PENALTIES, max(BUDGETS))
    starts, trial = lasso_steps(values[~held] / scales, y[~held], PATH_PENALTIES[: len(weights)])
    losses = (starts[:, None] + (trial / scales) @ values[held].T - y[held]) ** 2
    used = np.flatnonzero(weights.any(axis=0))
    # Rounded for reading, so that the model that is printed is the one that runs.
    short_weights = [[float(f"{w:.3g}") for w in step] for step in (weights / scales)[:, used]]
    short_intercepts = [round(float(start), decimals_for(y.std())) for start in intercepts]
    return RulePath(
        data.n_classes,
        grown.trees,
        len(terms),
        [terms[k] for k in used],
        spreads[used],
        np.array(short_intercepts),
        np.array(short_weights),
        losses,
    )


def lasso_steps(
    values: Floats, y: Floats, penalties: Sequence[float], most_terms: float = np.inf
) -> tuple[Floats, Floats]:
    """Intercepts and weights as λ falls, until too many terms have joined.

    Errors are measured in standard deviations of y, so λ means the same on any table.
    """
    means, spread = values.mean(axis=0), y.std() or 1.0
    centred, target = np.asfortranarray(values - means), (y - y.mean()) / spread
    weights: Floats = np.zeros(len(means))
    path = []
    for penalty in penalties:
        weights = lasso_from(weights, centred, target, penalty)
        if np.count_nonzero(weights) > most_terms:
            break
        path.append(weights * spread)
    return y.mean() - np.array(path) @ means, np.array(path)


def lasso_from(start: Floats, centred: Floats, target: Floats, penalty: float) -> Floats:
    """One lasso, solved on only the terms that matter, which is many times faster.

    A weight stays at zero unless its term's covariance with the residual passes λ.
    """
    weights, working, is_solved = start.copy(), start != 0, False
    while True:
        pull = np.abs((target - centred[:, working] @ weights[working]) @ centred) / len(target)
        joining = (pull > penalty * (1 + 1e-9)) & ~working
        if not joining.any() and (is_solved or not working.any()):
            return np.where(np.abs(weights) > 1e-9, weights, 0.0)
        working |= joining
        part = np.asfortranarray(centred[:, working])
        _, solved, _ = lasso_path(
            part,
            target,
            alphas=[penalty],
            coef_init=weights[working],
            precompute=part.T @ part,
            Xy=target @ part,
            check_input=False,
            max_iter=1_000_000,  # rules overlap so much that coordinate descent needs many passes
        )
        weights[working], is_solved = solved[:, 0], True


def fit_rules(data: Dataset, settings: Settings, budget: int = USUAL_BUDGET) -> RuleEnsemble:
    """At most `budget` terms. With λ = 0 the held-out rows choose λ."""
    path = rule_path(data, settings)
    return path.model(path.step_for(budget, settings.reg_lambda))
