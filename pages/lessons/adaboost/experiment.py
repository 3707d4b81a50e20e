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
from ensemble_core.ensembles.surfaces import Surface, surface_of
from ensemble_core.libraries.scikit_learn import adaboost_model
from ensemble_core.settings import Settings

DEFAULTS = Settings(n_estimators=80, learning_rate=0.5, num_leaves=2)
COMPARED_ROUNDS = 5
WORKED_ROUNDS = 3


@dataclass(frozen=True)
class Reweighting:
    """Entry t - 1 of each array belongs to round t."""

    surface: Surface
    weights: Floats  # that each tree was fitted to, and then one more row: after the last round
    weighted_errors: Floats
    alphas: Floats
    normalisers: Floats
    errors: dict[str, Floats]
    first_answers: Floats  # [round, training row], for the rounds of the worked vote

    def played(self, n_estimators: int) -> int:
        return min(n_estimators, len(self.alphas))

    def closest_vote(self, played: int) -> tuple[Floats, Floats]:
        """G_t(x) and α_t G_t(x) in the first rounds, for the row whose score is nearest to 0."""
        answers = self.first_answers[:played]
        terms = self.alphas[: len(answers), None] * answers
        row = np.abs(terms.sum(axis=0)).argmin()
        return answers[:, row], terms[:, row]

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
        surface=surface_of(model, data),
        weights=weight_history(data, rounds).astype(np.float32),
        weighted_errors=np.array([r.error for r in rounds]),
        alphas=np.array([r.alpha for r in rounds]),
        normalisers=np.array([r.normaliser for r in rounds]),
        errors=staged_errors(model, data, range(1, max(len(rounds), 1) + 1)),
        first_answers=np.array([r.tree.predict(data.train.X) for r in rounds[:WORKED_ROUNDS]]),
    )


def weight_rank(weights: Floats, row: int) -> int:
    """1 for the heaviest row."""
    return int(np.sum(weights > weights[row] * (1 + 1e-6))) + 1


def weights_when_flipped(data: Dataset, row: int, settings: Settings) -> list[float]:
    """One flipped row's weight over the average, before the first round and after each."""
    history = weight_history(data, adaboost_rounds(with_flipped_labels(data, (row,)), settings))
    return [float(weights[row] / weights.mean()) for weights in history]


def library_weights(data: Dataset, settings: Settings) -> Floats:
    """scikit-learn's `estimator_weights_` for the first few rounds."""
    model = (
        replace(settings, n_estimators=COMPARED_ROUNDS).build(adaboost_model, 2).fit(*data.train)
    )
    return model.estimator_weights_[: len(model.estimators_)]


def reweighting_figures(run: Reweighting, n_estimators: int) -> dict[str, str]:
    played = run.played(n_estimators)
    errors = {name: run.errors[name][played - 1] for name in ("test", "train", "fresh")}
    heaviest = run.weights[played].max() * run.weights.shape[1]
    return written_scores(errors, 2) | {"heaviest": f"{heaviest:.1f}"}
