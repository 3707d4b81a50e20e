"""What the story fits: a day of a shop's orders, with a stump between each hour and the next."""

from typing import NamedTuple

import numpy as np

from ensemble_core.algorithms.ridge import ridge_path
from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import FRESH_ROWS
from ensemble_core.data.recipes import Rows
from pages.lessons.paths.experiment import (
    Penalised,
    Walk,
    Wave,
    four_columns,
    fresh_rmse,
    penalised_paths,
    same_stumps,
    stagewise_walk,
    tree_columns,
    tree_predictions,
)

HOURS = 24
BOOSTING_STEP = 0.01


class Day(NamedTuple):
    orders: Wave  # its fresh rows are hours of other days
    stumps: Rows
    paths: Penalised
    boosting: Walk

    def lasso(self, penalty: float) -> Floats:
        return self.paths.lasso.at(self.paths.size_at(penalty))

    def ridge(self, penalty: float) -> Floats:
        return np.asarray(ridge_path(*self.stumps, [penalty])[0])

    def predictions(self, alphas: Floats) -> Floats:
        return tree_predictions(self.orders, self.stumps, alphas, self.orders.x)

    def jumps(self, alphas: Floats) -> Floats:
        """Each stump's weight in orders: how far it moves the prediction at its threshold."""
        return np.diff(self.predictions(alphas))

    def training_error(self, alphas: Floats) -> float:
        return float(np.sqrt(np.mean((self.predictions(alphas) - self.orders.y) ** 2)))

    def fresh_error(self, alphas: Floats) -> float:
        return float(fresh_rmse(self.orders, self.stumps, alphas))


def one_day(seed: int) -> Day:
    """Every day has the same rhythm, busiest in the afternoon, and its own luck."""
    rng = np.random.default_rng(seed)
    hours = np.concatenate([np.arange(HOURS), rng.integers(HOURS, size=FRESH_ROWS)]).astype(float)
    usual = 32 + 12 * np.sin(2 * np.pi * (hours - 9) / HOURS)
    counts = np.round(rng.normal(usual, 7))
    orders = Wave(hours[:HOURS], counts[:HOURS], hours[HOURS:], counts[HOURS:])
    stumps = tree_columns(orders, 2)
    paths = penalised_paths(stumps, 0.0)
    return Day(orders, stumps, paths, stagewise_walk(stumps, paths, BOOSTING_STEP))


def library_stumps(day: Day) -> tuple[int, int]:
    return same_stumps(day.orders, day.boosting)


class FourFeatures(NamedTuple):
    rows: Rows
    paths: Penalised
    walk: Walk


def four_features(noise: float, seed: int, correlation: float, step: float) -> FourFeatures:
    rows = four_columns(noise, seed, correlation)
    paths = penalised_paths(rows, 0.0)
    return FourFeatures(rows, paths, stagewise_walk(rows, paths, step))
