"""AdaBoost for two classes (Freund and Schapire, 1997). Labels are -1 and +1."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np


class Round(NamedTuple):
    tree: Any  # G_t
    error: float  # e_t
    alpha: float  # α_t
    normaliser: float  # Z_t
    weights: np.ndarray  # w, after the round


def adaboost(
    X: np.ndarray, y: np.ndarray, fit_tree: Callable[[np.ndarray], Any], n_rounds: int, rate: float
) -> list[Round]:
    """Fit a tree to the weights, give it a say, and make its mistakes heavier. Repeat."""
    weights = np.full(len(y), 1 / len(y))
    rounds = []
    for _ in range(n_rounds):
        tree = fit_tree(weights)
        agreement = y * tree.predict(X)  # +1 where right, -1 where wrong
        error = float(weights[agreement < 0].sum())
        if error >= 0.5 - 1e-12:  # no better than a coin
            break
        # A perfect tree's α would be infinite. Like scikit-learn, we give it ½ and stop.
        alpha = rate * best_alpha(error) if error > 0 else 0.5
        weights, normaliser = reweight(weights, agreement, alpha)
        rounds.append(Round(tree, error, alpha, normaliser, weights))
        if error == 0:
            break
    return rounds


def best_alpha(error: float) -> float:
    """α = ½ ln((1 - e) / e), which makes Z least."""
    return float(0.5 * np.log((1 - error) / error))


def reweight(weights: np.ndarray, agreement: np.ndarray, alpha: float) -> tuple[np.ndarray, float]:
    """w ← w · exp(-α y G(x)) / Z. Returns the new weights and Z."""
    raised = weights * np.exp(-alpha * agreement)
    return raised / raised.sum(), float(raised.sum())


def weighted_vote(rounds: list[Round], X: np.ndarray) -> np.ndarray:
    """f(x) = Σ α_t G_t(x). Its sign is the prediction."""
    return sum((r.alpha * r.tree.predict(X) for r in rounds), np.zeros(len(X)))
