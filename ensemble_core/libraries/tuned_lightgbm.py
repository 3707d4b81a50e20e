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


def tuned_parameters(
    n_classes: int,
    n_rows: int,
    is_own_table: bool,
    learning_rate: float,
    num_leaves: int | None,
    reg_lambda: float,
    min_rows: int,
    row_share: float,
    column_share: float,
    seed: int,
) -> dict[str, Any]:
    return {
        "objective": {0: "regression", 2: "binary"}.get(n_classes, "multiclass"),
        "num_class": n_classes if n_classes > 2 else 1,
        "learning_rate": learning_rate,
        "num_leaves": leaf_limit(num_leaves, n_rows, min_rows),
        "min_child_samples": min_rows,
        "subsample": row_share,
        "subsample_freq": 1,  # without it, `subsample` does nothing
        "colsample_bytree": column_share,
        "reg_lambda": reg_lambda,
        "random_state": seed,
        "histogram_pool_size": 32,  # MB; large trees on a wide table would take gigabytes
        "n_jobs": 1,
        "verbose": -1,
        **(SMALL_CATEGORIES if is_own_table else {}),  # the built-in tables' categories are large
    }


def tuned_model(n_classes: int, n_estimators: int, parameters: dict[str, Any]) -> Any:
    from lightgbm import LGBMClassifier, LGBMRegressor

    return (LGBMClassifier if n_classes else LGBMRegressor)(n_estimators=n_estimators, **parameters)


def validation_losses(
    parameters: dict[str, Any], rows: Any, folds: Any, most_rounds: int, stops_early: bool = True
) -> list[float]:
    """The folds' mean loss after each round, on a lightgbm.Dataset. It ends at the best round."""
    import lightgbm

    callbacks = [lightgbm.early_stopping(PATIENCE, verbose=False)] if stops_early else []
    found: Any = lightgbm.cv(parameters, rows, most_rounds, folds, callbacks=[*callbacks])
    return next(losses for name, losses in found.items() if name.endswith("-mean"))


def parameters_for(tuning: Tuning, data: Dataset) -> dict[str, Any]:
    return tuning.build(tuned_parameters, data.n_classes, len(data.train.y), data.name == OWN)


def tuning_folds(cases: Cases, seed: int) -> list[Fold]:
    """The last repeat of the comparison's folds, or its latest periods."""
    return folds_of(cases, seed)[-FOLDS:]


def loss_by_round(cases: Cases, tuning: Tuning, is_stopped: bool = True) -> Floats:
    """The folds' mean log-loss or squared error. It ends at the best round, if `is_stopped`."""
    import lightgbm

    data = fold_data(cases, cases.final_fold, tuning).data
    rows = cases.final_fold.train
    folds = [
        [rows.searchsorted(part) for part in fold] for fold in tuning_folds(cases, tuning.seed)
    ]
    table = lightgbm.Dataset(*data.train, categorical_feature=list(data.categorical))
    parameters = parameters_for(tuning, data)
    return np.array(validation_losses(parameters, table, folds, tuning.n_estimators, is_stopped))


def stopped_early(cases: Cases, tuning: Tuning) -> Tuning:
    """The same settings, with `n_estimators` lowered to the best round."""
    return replace(tuning, n_estimators=len(loss_by_round(cases, tuning)))


def fit_tuned(data: Dataset, tuning: Tuning) -> LightGBMModel:
    """Exactly `n_estimators` rounds, on what `fold_data` makes for a Tuning."""
    model = tuned_model(data.n_classes, tuning.n_estimators, parameters_for(tuning, data))
    return LightGBMModel(model.fit(*data.train, categorical_feature=list(data.categorical)))
