"""Why a forest wants unlike trees: the variance of a mean of correlated mistakes."""

from typing import Any, NamedTuple

import numpy as np


class Spread(NamedTuple):
    variance: float  # σ²
    correlation: float  # ρ

    @property
    def floor(self) -> float:
        """ρσ², which no number of trees removes."""
        return self.correlation * self.variance

    def of_mean(self, n_trees: Any) -> Any:
        """ρσ² + (1 - ρ) σ² / K."""
        return self.floor + (1 - self.correlation) * self.variance / n_trees


def spread_of(mistakes: np.ndarray) -> Spread | None:
    """From mistakes[tree, row]. σ² is a tree's mean variance, and ρσ² a pair's mean covariance."""
    n_trees = len(mistakes)
    variance = float(mistakes.var(axis=1).mean())
    if n_trees < 2 or variance == 0:  # ρ has no meaning
        return None
    covariances = np.cov(mistakes, bias=True)
    between = (covariances.sum() - covariances.trace()) / (n_trees * (n_trees - 1))
    return Spread(variance, float(between / variance))


def measured_variances(mistakes: np.ndarray) -> np.ndarray:
    """The variance of the mean mistake of the first 1, 2, 3, ... trees."""
    return mistakes.cumsum(axis=0).var(axis=1) / np.arange(1, len(mistakes) + 1) ** 2
