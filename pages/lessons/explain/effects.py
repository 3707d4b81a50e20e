"""An effect curve: what a model says as one feature is set to one value after another."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ensemble_core.arrays import Floats

GRID_POINTS = 20
MOST_LEVELS = 10


class Effect(NamedTuple):
    values: list[Any]  # numbers in rising order, or categories
    curves: Floats  # [row, value]
    blank: float | None  # the rows' mean with a blank, if the feature was ever blank


def values_to_try(seen: pd.Series) -> list[Any]:
    """Of the training rows: the commonest categories, or numbers spread over the usual range."""
    known = seen.dropna()
    if seen.dtype != float:
        return sorted(known.value_counts().sort_index().nlargest(MOST_LEVELS).index)
    grid = np.unique(known)
    if len(grid) > GRID_POINTS:
        levels = np.linspace(0.02, 0.98, GRID_POINTS)  # outliers would squeeze the picture
        usual = np.unique(np.quantile(known, levels, method="nearest"))
        grid = usual if len(usual) > 1 else grid[[0, len(grid) // 2, -1]]
    return list(grid.tolist())
