"""How predictions are scored and written."""

from collections.abc import Sequence

import numpy as np

from ensemble_core.arrays import Floats, Targets
from ensemble_core.data.datasets import Dataset
from ensemble_core.digits import significant
from ensemble_core.ensembles.predictors import Fitted


def error_of(predicted: Targets, actual: Targets, n_classes: int) -> Floats:
    """The share of wrong classes, or the RMSE of numbers, along the last axis."""
    if n_classes:
        return np.mean(predicted != actual, axis=-1)
    return np.sqrt(np.mean((predicted - actual) ** 2, axis=-1))


def written_scores(errors: dict[str, float], n_classes: int) -> dict[str, str]:
    """Errors by split as figures for the screen: accuracy for classes, RMSE for numbers."""
    if n_classes:
        return {f"{name}_accuracy": f"{1 - error:.3f}" for name, error in errors.items()}
    return {
        f"{name}_rmse": f"{error:.2f}" if error >= 1 else significant(error)
        for name, error in errors.items()
    }


def staged_errors(model: Fitted, data: Dataset, rounds: Sequence[int]) -> dict[str, Floats]:
    """The error on each split of the data after each of these rounds."""
    splits = data.splits
    predicted = model.staged(np.vstack([rows.X for rows in splits.values()]), rounds)
    parts = np.split(predicted, np.cumsum([len(rows.y) for rows in splits.values()])[:-1], axis=1)
    return {
        name: error_of(part, rows.y, data.n_classes)
        for (name, rows), part in zip(splits.items(), parts, strict=True)
    }
