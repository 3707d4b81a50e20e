"""Predictions for new rows, from the model that the final test scores."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from ensemble_core.arrays import Floats, Ints, Targets
from ensemble_core.data.folds import Cases, with_new_rows
from ensemble_core.ensembles.fold_scores import (
    Recipe,
    fold_data,
    metric_of,
    predictor,
    sought_class,
)

REASONS = 3
CELLS_AT_ONCE = 50_000  # each may become twenty when its categories are coded


class Predicted(NamedTuple):
    """A field that does not apply has no columns."""

    values: Targets  # a class's number, or the target in its own units
    chances: Floats  # [row, 1]: of the class that is sought, or among many, of the predicted one
    reasons: Ints  # [row, rank]: the columns with the largest contributions
    amounts: Floats  # those contributions, to that same class's score or to the number


def predicted(cases: Cases, recipe: Recipe, new: pd.DataFrame) -> Iterator[Predicted]:
    """Some rows at a time."""
    data, origins, unit, centre = fold_data(cases, cases.final_fold, recipe.settings)
    model, sought = recipe.fit(data, recipe.settings), sought_class(cases, recipe.threshold)
    predict = predictor(metric_of(cases), data, model, recipe.threshold)
    contributions = getattr(model, "contributions", None)
    to_columns = np.eye(new.shape[1])[origins]  # adds up a category's 0/1 columns
    size = min(max(CELLS_AT_ONCE // new.shape[1], 200), 2000)
    for start in range(0, len(new), size):
        both = with_new_rows(cases, new[start : start + size])
        X = fold_data(both, both.final_fold, recipe.settings).data.test.X
        values, rows = predict(X), np.arange(len(X))
        chances: Floats = np.empty((len(X), 0))
        parts: Floats = np.empty((len(X), 0))
        about = values if data.n_classes > 2 else np.full(len(X), sought)
        if data.n_classes:
            chances = model.probabilities(X)[rows, about, None]
        else:
            values = centre + unit * values
        if contributions:
            own = contributions(X)[rows, about if data.n_classes > 2 else 0, :-1]
            parts = own @ to_columns * (-1 if data.n_classes == 2 and sought == 0 else unit)
        largest = np.argsort(-np.abs(parts), axis=1, kind="stable")[:, :REASONS]
        yield Predicted(values, chances, largest, np.take_along_axis(parts, largest, axis=1))
