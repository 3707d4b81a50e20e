"""A fitted rule ensemble, and its whole path as λ falls."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ensemble_core.algorithms.rules import simplest_good_step
from ensemble_core.arrays import Floats, Targets
from ensemble_core.ensembles.predictors import either_class
from ensemble_core.ensembles.terms import Term, term_values

# Twenty to a factor of ten, so that terms join only a few at a time. At λ = 1 none has joined.
PATH_PENALTIES = tuple(float(f"{10 ** (-step / 20):.2g}") for step in range(61))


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
        terms = [self.terms[k] for k in kept]
        intercept = float(self.intercepts[step])
        return RuleEnsemble(self.n_classes, intercept, terms, weights[kept], importances[kept])
