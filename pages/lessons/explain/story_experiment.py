"""What the story shows: one LightGBM model of the subscribers, and 200 of them to call or not."""

from dataclasses import replace
from typing import Any

import numpy as np

from ensemble_core.arrays import Floats
from ensemble_core.data.churn import churn
from ensemble_core.data.folds import Cases
from ensemble_core.data.recipes import USUAL_NOISE
from ensemble_core.ensembles.importance import as_shares
from pages.lessons.explain.effects import Effect
from pages.lessons.explain.experiment import (
    DEFAULTS,
    SHOWN_ROWS,
    Explanation,
    Model,
    OutOfFold,
    effect_of,
    explained,
    fit_fold,
    loss_rises,
    receipts_from,
    tuning_for,
)

SETTINGS = replace(DEFAULTS, noise=0.0)  # the table has its noise already
CROWD = 200  # few enough to draw one by one
IDLE = ("age", "region")  # they have no true effect


def story_cases(seed: int = SETTINGS.seed) -> Cases:
    return churn(USUAL_NOISE, seed)


def story_explanation(cases: Cases, seed: int = SETTINGS.seed) -> Explanation:
    return explained(cases, tuning_for(cases, replace(SETTINGS, seed=seed)))


def model_with(cases: Cases, **changes: Any) -> Model:
    return fit_fold(cases, tuning_for(cases, replace(SETTINGS, **changes)), -1)


def effect_with(cases: Cases, feature: str, n_estimators: int) -> Effect:
    column = list(cases.features).index(feature)
    effect = effect_of(cases, model_with(cases, n_estimators=n_estimators), column)
    assert effect
    return effect


def importances_with(cases: Cases, num_leaves: int) -> dict[str, Floats]:
    """Each feature's share by each measure. `splits` is what LightGBM gives unless it is told."""
    model = model_with(cases, num_leaves=num_leaves)
    estimator = model.fitted.estimator
    receipts = np.vstack([receipts_from(model, first) for first in range(0, CROWD, SHOWN_ROWS)])
    rises = loss_rises(model, tuple(range(cases.features.shape[1])), SETTINGS.seed)
    amounts = {
        "splits": estimator.feature_importances_.astype(float),
        "gain": estimator.booster_.feature_importance("gain"),
        "permutation": rises.clip(min=0),
        "contribution": np.abs(receipts[:, :-1]).mean(axis=0),
    }
    return {measure: as_shares(values) for measure, values in amounts.items()}


def everyone(found: Explanation) -> OutOfFold:
    assert found.out_of_fold
    return found.out_of_fold


def crowd_of(found: Explanation) -> OutOfFold:
    """The first few, who are in no special order, sorted from the highest probability down."""
    scored = everyone(found)
    order = np.argsort(-scored.p[:CROWD], kind="stable")
    return OutOfFold(scored.p[order], scored.actual[order], scored.weights[order])


def people_of(found: Explanation) -> list[int]:
    """The subscriber who is likeliest to leave, and then the first few others."""
    first = int(found.scores.argmax())
    return [first, *[row for row in range(len(found.scores)) if row != first][:7]]
