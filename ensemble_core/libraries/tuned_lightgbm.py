"""LightGBM as it is used at work: on categories and blanks as they are, and stopped early."""

from dataclasses import replace
from typing import Any

import numpy as np

from ensemble_core.arrays import Floats
from ensemble_core.data.datasets import Dataset
from ensemble_core.data.folds import FOLDS, Cases, Fold, folds_of
from ensemble_core.ensembles.fold_scores import fold_data
from ensemble_core.libraries.lightgbm import SMALL_CATEGORIES, LightGBMModel, leaf_limit
from ensemble_core.settings import Tuning
from ensemble_core.tables.preparing import OWN

PATIENCE = 30  # rounds without a gain


def objective_for(n_classes: int) -> str:
    return {0: "regression", 2: "binary"}.get(n_classes, "multiclass")


def parameters(tuning: Tuning, data: Dataset) -> dict[str, Any]:
    return {
        "objective": objective_for(data.n_classes),
        "num_class": data.n_classes if data.n_classes > 2 else 1,
        "learning_rate": tuning.learning_rate,
        "num_leaves": leaf_limit(tuning.num_leaves, len(data.train.y), tuning.min_rows),
        "min_child_samples": tuning.min_rows,
        "subsample": tuning.row_share,
        "subsample_freq": 1,  # without it, `subsample` does nothing
        "colsample_bytree": tuning.column_share,
        "reg_lambda": tuning.reg_lambda,
        "random_state": tuning.seed,
        "histogram_pool_size": 32,  # MB; large trees on a wide table would take gigabytes
        "n_jobs": 1,
        "verbose": -1,
        **(SMALL_CATEGORIES if data.name == OWN else {}),  # the built-in ones are large
    }


def tuning_folds(cases: Cases, seed: int) -> list[Fold]:
    """One deal of the comparison's folds, or its latest periods."""
    return folds_of(cases, seed)[-FOLDS:]


def loss_by_round(cases: Cases, tuning: Tuning, is_stopped: bool = True) -> Floats:
    """The folds' mean log-loss or squared error. It ends at the best round, if `is_stopped`."""
    import lightgbm

    data, rows = fold_data(cases, cases.final_fold, tuning).data, cases.final_fold.train
    folds = [
        [rows.searchsorted(part) for part in fold] for fold in tuning_folds(cases, tuning.seed)
    ]
    found = lightgbm.cv(
        parameters(tuning, data),
        lightgbm.Dataset(*data.train, categorical_feature=list(data.categorical)),
        tuning.n_estimators,
        folds,
        callbacks=[lightgbm.early_stopping(PATIENCE, verbose=False)] * is_stopped,
    )
    return np.array(next(losses for name, losses in found.items() if name.endswith("-mean")))


def stopped_early(cases: Cases, tuning: Tuning) -> Tuning:
    """The same settings, with `n_estimators` lowered to the best round."""
    return replace(tuning, n_estimators=len(loss_by_round(cases, tuning)))


def fit_tuned(data: Dataset, tuning: Tuning) -> LightGBMModel:
    """Exactly `n_estimators` rounds, on what `fold_data` makes for a Tuning."""
    from lightgbm import LGBMClassifier, LGBMRegressor

    kind = LGBMClassifier if data.n_classes else LGBMRegressor
    model = kind(n_estimators=tuning.n_estimators, **parameters(tuning, data))
    return LightGBMModel(model.fit(*data.train, categorical_feature=list(data.categorical)))
