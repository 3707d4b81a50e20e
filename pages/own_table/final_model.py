"""The learner's model: the one that the final test scores, and that predicts and is explained."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from ensemble_core.arrays import Floats, Ints, Targets
from ensemble_core.data.folds import Cases, with_new_rows
from ensemble_core.ensembles.fold_scores import (
    Recipe,
    chances_of,
    fold_data,
    metric_of,
    predictor,
    seen_rows,
    sought_class,
)

REASONS = 3
CELLS_AT_ONCE = 50_000  # each may become twenty when its categories are coded


class FinalModel:
    """Fitted to every row outside the final test. Its methods take rows from `coded`."""

    def __init__(self, cases: Cases, recipe: Recipe) -> None:
        self.cases = cases
        self.recipe = recipe
        self.n_classes = len(cases.class_names)
        self.prepared = fold_data(cases, cases.final_fold, recipe.settings)
        self._model = recipe.fit(self.prepared.data, recipe.settings)
        self.seen = seen_rows(cases, cases.final_fold, recipe.settings, self.prepared.data)
        self._predict = predictor(metric_of(cases), self.seen, self._model, recipe.threshold)

    def coded(self, rows: pd.DataFrame) -> Floats:
        both = with_new_rows(self.cases, rows)
        return fold_data(both, both.final_fold, self.recipe.settings).data.test.X

    def predictions(self, X: Floats) -> Targets:
        """A class's number, or the target in its own units."""
        values = self._predict(X)
        return values if self.n_classes else self.prepared.centre + self.prepared.unit * values

    def chances(self, X: Floats) -> Floats:
        return chances_of(self._model, X)

    def contributions(self, X: Floats, about: Ints) -> Floats | None:
        """A booster's own, as [row, feature] and last the base value. Other methods have none.

        They add up to the prediction of a number, or to each row's score for its class in `about`.
        """
        if not (own := getattr(self._model, "contributions", None)):
            return None
        parts = own(X)[np.arange(len(X)), about if self.n_classes > 2 else 0]
        to_features = np.eye(self.cases.features.shape[1])[self.prepared.origins]
        parts = np.column_stack([parts[:, :-1] @ to_features, parts[:, -1]]) * self.prepared.unit
        parts[:, -1] += self.prepared.centre
        return parts * np.where(about, 1, -1)[:, None] if self.n_classes == 2 else parts


class Predicted(NamedTuple):
    """A field that does not apply has no columns."""

    values: Targets  # a class's number, or the target in its own units
    chances: Floats  # [row, 1]: of the class that is sought, or among many, of the predicted one
    reasons: Ints  # [row, rank]: the features with the largest contributions
    amounts: Floats  # those contributions, to that same class's score or to the number


def predicted(cases: Cases, recipe: Recipe, new: pd.DataFrame) -> Iterator[Predicted]:
    """Some rows at a time."""
    model = FinalModel(cases, recipe)
    sought = sought_class(cases, recipe.threshold)
    size = min(max(CELLS_AT_ONCE // new.shape[1], 200), 2000)
    for start in range(0, len(new), size):
        X = model.coded(new[start : start + size])
        values = model.predictions(X)
        nothing = np.empty((len(X), 0))
        about = values.astype(int) if model.n_classes > 2 else np.full(len(X), sought)
        chances = model.chances(X)[np.arange(len(X)), about, None] if model.n_classes else nothing
        own = model.contributions(X, about)
        parts = nothing if own is None else own[:, :-1]
        largest = np.argsort(-np.abs(parts), axis=1, kind="stable")[:, :REASONS]
        yield Predicted(values, chances, largest, np.take_along_axis(parts, largest, axis=1))
