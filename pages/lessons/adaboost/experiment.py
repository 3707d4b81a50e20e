"""Hand-written AdaBoost on two columns, beside scikit-learn's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.distance import cdist

from ensemble_core.algorithms.adaboost import Round
from ensemble_core.arrays import Floats
from ensemble_core.by_hand.adaboost import adaboost_rounds, read_rounds
from ensemble_core.data.datasets import Dataset
from ensemble_core.data.recipes import Rows
from ensemble_core.ensembles.scores import staged_errors, written_scores
from ensemble_core.ensembles.surfaces import BoxSurface, box_surface, window_of
from ensemble_core.libraries.scikit_learn import adaboost_model
from ensemble_core.settings import Settings

DEFAULTS = Settings(n_estimators=80, learning_rate=0.5, num_leaves=2)
COMPARED_ROUNDS = 5
WORKED_ROUNDS = 3
KEPT_ROUNDS = 8  # whose answer for each row is kept


@dataclass(frozen=True)
class Reweighting:
    """Entry t - 1 of each array belongs to round t."""

    surface: BoxSurface
    weights: Floats  # that each tree was fitted to, and then one more row: after the last round
    weighted_errors: Floats
    alphas: Floats
    normalisers: Floats
    errors: dict[str, Floats]
    first_answers: Floats  # [round, training row], for the first rounds

    def played(self, n_estimators: int) -> int:
        return min(n_estimators, len(self.alphas))

    @property
    def mean_losses(self) -> Floats:
        """The mean exponential loss on the training rows, which is the product of the Z's."""
        return np.cumprod(self.normalisers)

    def times_average(self, rounds: int) -> Floats:
        """Each row's weight after so many rounds, as a multiple of the average."""
        return self.weights[rounds] * self.weights.shape[1]

    def peak_weight(self, rows: Sequence[int], n_estimators: int) -> float:
        """The most that any of these rows has weighed so far, as a multiple of the average."""
        return float(
            self.weights[: n_estimators + 1, list(rows)].max(initial=0) * self.weights.shape[1]
        )

    def first_votes(self, rounds: int) -> Floats:
        """α_t G_t(x), for each of the first rounds and each training row."""
        return self.alphas[:rounds, None] * self.first_answers[:rounds]

    def closest_vote(self, played: int) -> Floats:
        """The votes of the worked rounds on the row whose score is nearest to 0."""
        votes = self.first_votes(min(played, WORKED_ROUNDS))
        return votes[:, np.abs(votes.sum(axis=0)).argmin()]

    def early_stop(self, n_estimators: int) -> str | None:
        """Why boosting ended before so many rounds, if it did."""
        if len(self.alphas) >= n_estimators:
            return None
        return "perfect" if 0 in self.weighted_errors else "chance"


def flip_labels(y: np.ndarray, rows: Sequence[int]) -> np.ndarray:
    flipped = y.copy()
    flipped[list(rows)] = 1 - y[list(rows)]
    return flipped


def with_flipped_labels(data: Dataset, rows: tuple[int, ...]) -> Dataset:
    return replace(data, train=Rows(data.train.X, flip_labels(data.train.y, rows)))


def deepest_rows(data: Dataset, count: int) -> list[int]:
    """Training rows with the most neighbours of their own class: nobody could doubt their label."""
    X, y = data.train
    nearness = np.exp(-cdist(X, X, "sqeuclidean") / 0.2)
    depth = (nearness * np.where(y[:, None] == y, 1, -10)).sum(axis=1)
    return [int(row) for row in np.argsort(-depth)[:count]]


def weight_history(data: Dataset, rounds: list[Round]) -> Floats:
    """A row for the start, and one for after each round."""
    n_rows = len(data.train.y)
    return np.array([np.full(n_rows, 1 / n_rows), *(r.weights for r in rounds)])


def reweighting(data: Dataset, settings: Settings) -> Reweighting:
    rounds = adaboost_rounds(data, settings)
    model = read_rounds(rounds)
    return Reweighting(
        surface=box_surface(window_of(data), model.trees, log_odds=model.log_odds),
        weights=weight_history(data, rounds).astype(np.float32),
        weighted_errors=np.array([r.error for r in rounds]),
        alphas=np.array([r.alpha for r in rounds]),
        normalisers=np.array([r.normaliser for r in rounds]),
        errors=staged_errors(model, data, range(1, max(len(rounds), 1) + 1)),
        first_answers=np.array([r.tree.predict(data.train.X) for r in rounds[:KEPT_ROUNDS]]),
    )


def weight_rank(weights: Floats, row: int) -> int:
    """1 for the heaviest row."""
    return int(np.sum(weights > weights[row] * (1 + 1e-6))) + 1


def library_weights(data: Dataset, settings: Settings) -> Floats:
    """scikit-learn's `estimator_weights_` for the first few rounds."""
    model = (
        replace(settings, n_estimators=COMPARED_ROUNDS).build(adaboost_model, 2).fit(*data.train)
    )
    return model.estimator_weights_[: len(model.estimators_)]


def reweighting_figures(run: Reweighting, n_estimators: int) -> dict[str, str]:
    played = run.played(n_estimators)
    errors = {name: run.errors[name][played - 1] for name in ("test", "train", "fresh")}
    heaviest = run.times_average(played).max()
    return written_scores(errors, 2) | {"heaviest": f"{heaviest:.1f}"}
