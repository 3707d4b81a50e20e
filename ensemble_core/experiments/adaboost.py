"""Hand-written AdaBoost on two columns, beside scikit-learn's."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.distance import cdist

from ensemble_core.adaboost import Stop, boost_trees
from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset, Rows
from ensemble_core.fitted import staged_errors
from ensemble_core.models import adaboost_model
from ensemble_core.readers import read_adaboost
from ensemble_core.scores import written_scores
from ensemble_core.settings import Settings
from ensemble_core.surfaces import Surface, window_of

DEFAULTS = Settings(n_estimators=80, learning_rate=0.5, num_leaves=2)
COMPARED_ROUNDS = 5


@dataclass(frozen=True)
class Reweighting:
    """Entry t - 1 of each array belongs to round t."""

    surface: Surface
    weights: Floats  # that each tree was fitted to, and then one more row: after the last round
    weighted_errors: Floats
    alphas: Floats
    normalisers: Floats
    errors: dict[str, Floats]
    stop: Stop

    def played(self, n_estimators: int) -> int:
        return min(n_estimators, len(self.alphas))

    def stop_within(self, n_estimators: int) -> Stop:
        return self.stop if len(self.alphas) < n_estimators else Stop.FINISHED


def with_flipped_labels(data: Dataset, rows: tuple[int, ...]) -> Dataset:
    y = data.train.y.copy()
    y[list(rows)] ^= 1
    return replace(data, train=Rows(data.train.X, y))


def deepest_rows(data: Dataset, count: int) -> list[int]:
    """Training rows with the most neighbours of their own class: nobody could doubt their label."""
    X, y = data.train
    nearness = np.exp(-cdist(X, X, "sqeuclidean") / 0.2)
    depth = (nearness * np.where(y[:, None] == y, 1, -10)).sum(axis=1)
    return [int(row) for row in np.argsort(-depth)[:count]]


def reweighting(data: Dataset, settings: Settings) -> Reweighting:
    boosted = boost_trees(data, settings)
    model, rounds = read_adaboost(boosted), boosted.rounds
    return Reweighting(
        surface=model.surface(window_of(data)),
        weights=np.array([*(r.weights for r in rounds), boosted.weights], dtype=np.float32),
        weighted_errors=np.array([r.error for r in rounds]),
        alphas=np.array([r.alpha for r in rounds]),
        normalisers=np.array([r.normaliser for r in rounds]),
        errors=staged_errors(model, data, range(1, max(len(rounds), 1) + 1)),
        stop=boosted.stop,
    )


def weight_rank(weights: Floats, row: int) -> int:
    """1 for the heaviest row."""
    return int(np.sum(weights > weights[row] * (1 + 1e-6))) + 1


def weights_when_flipped(data: Dataset, row: int, settings: Settings) -> list[float]:
    """One flipped row's weight over the average, before the first round and after each."""
    boosted = boost_trees(with_flipped_labels(data, (row,)), settings)
    history = [*(r.weights for r in boosted.rounds), boosted.weights]
    return [float(weights[row] / weights.mean()) for weights in history]


def library_weights(data: Dataset, settings: Settings) -> Floats:
    """scikit-learn's `estimator_weights_` for the first few rounds."""
    model = adaboost_model(replace(settings, n_estimators=COMPARED_ROUNDS), 2).fit(*data.train)
    return model.estimator_weights_[: len(model.estimators_)]


def reweighting_figures(run: Reweighting, n_estimators: int) -> dict[str, str]:
    played = run.played(n_estimators)
    errors = {name: run.errors[name][played - 1] for name in ("test", "train", "fresh")}
    heaviest = run.weights[played].max() * run.weights.shape[1]
    return written_scores(errors, 2) | {"heaviest": f"{heaviest:.1f}"}
