"""Many GOSS samples of the same gradients, and LightGBM with GOSS switched on."""

from dataclasses import dataclass, replace

import numpy as np

from ensemble_core.algorithms.goss import goss_weights, top_and_rest
from ensemble_core.arrays import Bools, Floats
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.scores import error_of
from ensemble_core.libraries.lightgbm import lightgbm_model
from ensemble_core.settings import STEPS, Settings
from pages.lessons.lightgbm_leaves.bins_experiment import dumped_root

TOP_SHARES = (0.05, 0.1, 0.2, 0.3, 0.5, 0.7)
OTHER_SHARES = (0.05, 0.1, 0.2, 0.3, 0.5)
USUAL_SHARES = (0.2, 0.1)  # LightGBM's defaults for a and b
GOSS_DRAWS = 200


def warm_up(learning_rate: float) -> int:
    """LightGBM grows so many trees on all the rows before it starts to sample."""
    return int(1 / learning_rate)


def warm_probabilities(data: Dataset, settings: Settings, min_rows: int) -> Floats:
    """Each training row's probability of class 1 at the moment when GOSS starts."""
    settings = replace(settings, n_estimators=warm_up(settings.learning_rate))
    model = settings.build(lightgbm_model, 2, len(data.train.y), min_child_samples=min_rows)
    return np.asarray(model.fit(*data.train).booster_.predict(data.train.X, num_threads=1))


@dataclass(frozen=True)
class GossDraws:
    """The sums are of g over the rows of class 1, whose gradients cannot cancel each other."""

    top: Bools  # the rows that are always kept
    weights: Floats  # of the first draw
    true_sum: float
    weighted_sums: Floats  # one for each draw
    plain_sums: Floats  # the same draws, without their weights


def goss_draws(data: Dataset, p: Floats, a: float, b: float, seed: int) -> GossDraws:
    y = data.train.y
    rng = np.random.default_rng(seed)
    g = p - y
    h = p * (1 - p)
    size = np.abs(g * h)  # the paper ranks by |g|, and the library by this
    weights = np.array([goss_weights(size, a, b, rng) for _ in range(GOSS_DRAWS)])
    top = np.isin(np.arange(len(y)), top_and_rest(size, a)[0])
    return GossDraws(top, weights[0], float(g @ y), weights @ (g * y), (weights > 0) @ (g * y))


@dataclass(frozen=True)
class GossModel:
    sampled_rows: int | None  # at the root of the first sampled tree, if one was grown
    fresh_errors: dict[int, float]  # by number of trees


def library_goss(data: Dataset, settings: Settings, min_rows: int, a: float, b: float) -> GossModel:
    options = {"data_sample_strategy": "goss", "top_rate": a, "other_rate": b}
    model = settings.build(
        lightgbm_model, 2, len(data.train.y), min_child_samples=min_rows, **options
    )
    booster = model.fit(*data.train).booster_
    first = warm_up(settings.learning_rate)
    n_trees = booster.num_trees()
    rows = dumped_root(model, first).get("internal_count") if first < n_trees else None
    X, y = data.splits["fresh"]
    score = np.zeros(len(y))
    added = 0
    errors = {}
    for step in (step for step in STEPS["n_estimators"] if step <= settings.n_estimators):
        if added < n_trees:
            score += booster.predict(X, added, step - added, raw_score=True, num_threads=1)
        added = step
        errors[step] = float(error_of(score > 0, y, 2))
    return GossModel(rows, errors)


def default_rows(data: Dataset, settings: Settings, min_rows: int) -> int:
    """The rows that the last tree uses when GOSS is not asked for."""
    model = settings.build(lightgbm_model, 2, len(data.train.y), min_child_samples=min_rows)
    root = dumped_root(model.fit(*data.train), model.booster_.num_trees() - 1)
    return int(root.get("internal_count") or root["leaf_count"])


def goss_figures(draws: GossDraws) -> dict[str, str]:
    return {
        "kept": f"{np.count_nonzero(draws.weights)} / {len(draws.weights)}",
        "true_sum": f"{draws.true_sum:z.2f}",
        "weighted_sum": f"{draws.weighted_sums.mean():z.2f}",
        "plain_sum": f"{draws.plain_sums.mean():z.2f}",
    }
