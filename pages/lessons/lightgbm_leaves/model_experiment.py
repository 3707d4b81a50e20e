"""The whole LightGBM model, and the leaves that its trees really grow."""

from dataclasses import dataclass

import numpy as np

from ensemble_core.arrays import Ints
from ensemble_core.data.datasets import Dataset
from ensemble_core.ensembles.scores import staged_errors
from ensemble_core.ensembles.surfaces import surface_of
from ensemble_core.ensembles.trials import Trial, trial_figures
from ensemble_core.libraries.lightgbm import lightgbm_model, read_lightgbm
from ensemble_core.settings import Settings

# A budget small enough to run out, so that the order of spending matters.
DEFAULTS = Settings(learning_rate=0.08, num_leaves=6)
MIN_ROW_STEPS = (2, 5, 10, 20, 40, 200)
USUAL_MIN_ROWS = 20


@dataclass(frozen=True)
class GrownModel:
    trial: Trial
    leaves: Ints  # of each tree


def grow_model(data: Dataset, settings: Settings, min_rows: int) -> GrownModel:
    X, y = data.train
    fitted = settings.build(lightgbm_model, 2, len(y), min_child_samples=min_rows).fit(X, y)
    model = read_lightgbm(fitted, data)
    rounds = list(range(1, model.n_rounds + 1))
    trial = Trial(rounds, staged_errors(model, data, rounds), surface_of(model, data))
    return GrownModel(trial, np.array([tree.is_leaf.sum() for tree in model.trees]))


def grown_figures(data: Dataset, model: GrownModel, n_estimators: int) -> dict[str, str]:
    most = model.leaves[:n_estimators].max()
    return trial_figures(data, model.trial, n_estimators) | {"most_leaves": str(most)}
