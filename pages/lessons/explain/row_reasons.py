"""Why the learner's model says what it says about one row, whatever its method."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from ensemble_core.algorithms.shapley import sampled_shapley
from ensemble_core.arrays import Floats
from ensemble_core.data.folds import Cases
from ensemble_core.ensembles.fold_scores import Recipe, sought_class
from pages.lessons.explain.effects import Effect, values_to_try
from pages.own_table.final_model import FinalModel

MOST_ORDERS = 200
MOST_MIXED_CELLS = 4_000_000
CURVES = 20
LEADING_FEATURES = 8


class RowReasons(NamedTuple):
    prediction: float  # a class's number, or the target in its own units
    about: int  # the class that is sought, or among many, the predicted one
    output: float  # that class's probability, or the prediction of a number
    receipt: Floats  # each feature's contribution, and last the base value
    is_exact: bool  # a booster's own, which for classes are log-odds; otherwise sampled
    effects: dict[int, Effect]  # on the output, of the leading features. Our row's curve is first.


def row_reasons(cases: Cases, recipe: Recipe, row: pd.DataFrame) -> RowReasons:
    model = FinalModel(cases, recipe)
    rng = np.random.default_rng(0)
    x = model.coded(row)
    prediction = float(model.predictions(x)[0])
    about = int(prediction) if model.n_classes > 2 else sought_class(cases, recipe.threshold)

    def output(X: Floats) -> Floats:
        return model.chances(X)[:, about] if model.n_classes else model.predictions(X).astype(float)

    # One class's score among many is no log-odds, so those are sampled as probabilities too.
    own = model.contributions(x, np.array([about])) if model.n_classes <= 2 else None
    if own is None:
        seen = model.seen
        origins = model.prepared.origins
        n_orders = np.clip(MOST_MIXED_CELLS // (x.size * row.size), 4, MOST_ORDERS)
        base, amounts = sampled_shapley(
            output, x[0], rng.permutation(seen)[:n_orders], origins, rng
        )
        receipt = np.append(np.pad(amounts, (0, row.size - len(amounts))), base)
    else:
        receipt = own[0]

    trained = cases.features.iloc[cases.final_fold.train]
    rows = pd.concat([row, trained.sample(min(CURVES, len(trained)), random_state=0)])
    leading = np.argsort(-np.abs(receipt[:-1]), kind="stable")[:LEADING_FEATURES].tolist()
    effects = {
        at: effect_of(lambda new: output(model.coded(new)), rows, trained.iloc[:, at])
        for at in leading
        if trained.iloc[:, at].nunique() > 1
    }
    return RowReasons(prediction, about, float(output(x)[0]), receipt, own is not None, effects)


def effect_of(
    output: Callable[[pd.DataFrame], Floats], rows: pd.DataFrame, seen: pd.Series
) -> Effect:
    values = values_to_try(seen)
    tried = rows.iloc[np.repeat(np.arange(len(rows)), len(values) + 1)].reset_index(drop=True)
    tried[seen.name] = pd.Series([*values, np.nan] * len(rows), dtype=seen.dtype)
    curves = output(tried).reshape(len(rows), -1)
    return Effect(values, curves[:, :-1], float(curves[:, -1].mean()) if seen.hasnans else None)
