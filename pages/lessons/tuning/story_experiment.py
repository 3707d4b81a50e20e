"""What the story shows: LightGBM's defaults on the subscribers, improved a setting at a time."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ensemble_core.arrays import Floats
from ensemble_core.data.churn import churn
from ensemble_core.data.datasets import Dataset
from ensemble_core.data.folds import Cases
from ensemble_core.data.recipes import USUAL_NOISE
from ensemble_core.ensembles.fold_scores import fold_data
from ensemble_core.ensembles.surfaces import TILE_CELLS, window_of
from ensemble_core.libraries.lightgbm import lightgbm_model
from ensemble_core.libraries.tuned_lightgbm import parameters_for
from ensemble_core.settings import Tuning
from pages.lessons.tuning.experiment import (
    Trial,
    inner_cases,
    library_defaults,
    training_folds,
    with_early_stopping,
)

UNTUNED = library_defaults(Tuning(noise=0.0))
STOPPED = with_early_stopping(UNTUNED)
LEAVES = (2, 4, 8, 16, 31)
# The procedure's stages, in order. Each tries these changes to the best settings so far.
STAGES: dict[str, list[dict[str, Any]]] = {
    "stopping": [],
    "size": [{"num_leaves": leaves} for leaves in LEAVES[:-1]],
    "sampling": [{"row_share": 0.5}, {"column_share": 0.5}],
    "penalty": [{"reg_lambda": 1.0}, {"reg_lambda": 10.0}],
}


def story_cases(seed: int = UNTUNED.seed) -> Cases:
    cases = inner_cases(churn(USUAL_NOISE, seed), seed)
    assert cases
    return cases


class Regions(NamedTuple):
    scores: Floats  # from -1 to 1, over the plane
    training_accuracy: float


def regions_with(data: Dataset, num_leaves: int) -> Regions:
    """Leaves may be small here, or so few customers could not fill a large tree."""
    settings = replace(UNTUNED, num_leaves=num_leaves)
    model = settings.build(lightgbm_model, 2, len(data.train.y), min_child_samples=3)
    chances = model.fit(*data.train).predict_proba(window_of(data).points(TILE_CELLS))[:, 1]
    return Regions(2 * chances - 1, model.score(*data.train))


class OneSplit(NamedTuple):
    """The losses after each round."""

    training: Floats
    validation: Floats
    n_training: int
    n_validation: int


def one_split(cases: Cases, tuning: Tuning) -> OneSplit:
    """The first turn of the cross-validation, with no early stopping."""
    import lightgbm

    data = fold_data(cases, cases.final_fold, tuning).data
    given = parameters_for(tuning, data)
    table = lightgbm.Dataset(*data.train, categorical_feature=list(data.categorical), params=given)
    rows = training_folds(cases, tuning.seed)[0]
    parts = [table.subset(each.tolist()) for each in rows]
    losses: dict[str, Any] = {}
    record = lightgbm.record_evaluation(losses)
    lightgbm.train(
        given, parts[0], tuning.n_estimators, parts, ["train", "valid"], callbacks=[record]
    )
    training, validation = (np.array(losses[name]["binary_logloss"]) for name in ("train", "valid"))
    return OneSplit(training, validation, len(rows[0]), len(rows[1]))


def best_by_stage(
    trial_of: Callable[[Tuning], Trial], n_stages: int, start: Tuning = STOPPED
) -> list[Tuning]:
    """The best settings after each of the procedure's first stages."""
    best = start
    winners = []
    for changes in list(STAGES.values())[:n_stages]:
        candidates = [best, *(replace(best, **change) for change in changes)]
        best = min(candidates, key=lambda each: trial_of(each).loss)
        winners.append(best)
    return winners
