"""How alike rows are: those that share a value, and those that stand next to each other.

Likeness runs from about 0, for rows that are no more alike than any two, to 1 for equal rows.
"""

import math

import numpy as np
import pandas as pd

from ensemble_core.arrays import Bools, Floats, Ints

MOST_MEASURED = 40  # columns
FEW_VALUES = 10
WINDOWS = 20
CLEAR_BREAK = 0.5  # in squared distance, where two unrelated rows are 2 apart


def standard_ranks(frame: pd.DataFrame) -> pd.DataFrame:
    """Each column that varies, with mean 0 and spread 1. A category is its mode or not."""
    columns = {}
    for name, values in frame.iloc[:, :MOST_MEASURED].items():
        if not pd.api.types.is_numeric_dtype(values) and values.count():
            values = values == values.value_counts().idxmax()
        if values.nunique() > 1:
            ranks = values.rank()
            columns[name] = ((ranks - ranks.mean()) / ranks.std()).fillna(0)
    return pd.DataFrame(columns, index=frame.index)


def apart_from(ranks: pd.DataFrame, causes: pd.DataFrame) -> pd.DataFrame:
    """What the causes leave unexplained, in the columns that have anything left."""
    curves = [np.ones((len(ranks), 1))]
    for _, values in causes.items():
        is_number = pd.api.types.is_numeric_dtype(values)
        if values.nunique() <= (FEW_VALUES if is_number else 5 * FEW_VALUES):
            curves.append(pd.get_dummies(values).to_numpy(float))
        else:
            places = 2 * values.rank(pct=True).fillna(0.5).to_numpy() - 1
            curves.append(np.polynomial.legendre.legvander(places, 5))
    basis = np.hstack(curves)
    left = ranks - basis @ np.linalg.lstsq(basis, ranks.to_numpy())[0]
    left = left.loc[:, left.std() > 0.1]
    return left / left.std()


def beyond_luck(least: float, n_pairs: int) -> float:
    """A threshold for likeness, raised where few pairs of rows could reach it by chance."""
    return float(max(least, 3 / np.sqrt(max(n_pairs, 1))))


def group_likeness(ranks: pd.DataFrame, keys: Ints) -> Floats:
    """For each column: rows with the same key, against rows with the next key.

    Rows of one age are alike, but so are those of the next age. Only an identifier has a cliff.
    """
    X = ranks.to_numpy()
    rng = np.random.default_rng(0)
    order = np.lexsort((rng.random(len(keys)), keys))
    X, keys, sizes = X[order], keys[order], np.bincount(keys)
    within = np.mean(np.diff(X, axis=0)[np.diff(keys) == 0] ** 2, axis=0)
    beside = np.where(keys < keys.max(), keys + 1, keys - 1)
    partners = np.cumsum(sizes)[beside] - 1 - rng.integers(sizes[beside])
    across = np.mean((X - X[partners]) ** 2, axis=0)
    return np.asarray((across - within) / np.maximum(across, 0.5))


def neighbour_likeness(ranks: pd.DataFrame) -> pd.Series:
    """For each column, the correlation between one row and the next."""
    return 1 - (ranks.diff() ** 2).mean() / 2


def is_sorted(values: pd.Series) -> bool:
    """In order, if only within the parts of the table, or with each value in one block."""
    values = values.dropna()
    is_number = pd.api.types.is_numeric_dtype(values)
    most_blocks = min(len(values) / 3, FEW_VALUES if is_number else math.inf)
    if (values != values.shift()).sum() == values.nunique() <= most_blocks:
        return True
    if not is_number:
        return False
    steps = np.sign(np.diff(values))
    return bool(abs(steps.sum()) >= 0.7 * np.count_nonzero(steps))


def resemble_neighbours(features: pd.DataFrame, target: pd.Series) -> bool:
    """Whether a model could find a row's neighbours, and learn its target from theirs.

    Sorting makes neighbours alike without making them depend on each other, so whatever the
    sorted columns explain is taken out first.
    """
    n_rows = len(target)
    features = features.iloc[:, :MOST_MEASURED]
    if not (neighbour_likeness(standard_ranks(target.to_frame())) > beyond_luck(0.3, n_rows)).any():
        return False
    table = pd.concat([features, target], axis=1)
    keys = [name for name in table if is_sorted(table[name])]
    ranks = standard_ranks(features.drop(columns=keys, errors="ignore"))
    likeness = neighbour_likeness(apart_from(ranks, table[keys]))
    is_measure = features[likeness.index].nunique() > FEW_VALUES
    n_alike = (likeness > beyond_luck(0.3, n_rows)).sum()
    is_one_clear = (likeness[is_measure] > 0.1 + beyond_luck(0.4, n_rows)).any()
    return bool(is_one_clear or n_alike >= max(2, len(likeness) / 2))


def breaks(features: pd.DataFrame) -> tuple[Ints, Bools]:
    """In each twentieth of the rows, the one least like the row above, and whether clearly so."""
    ranks = standard_ranks(features)
    weights = neighbour_likeness(ranks).clip(lower=0.01) ** 2
    jumps = (ranks.diff().fillna(0) ** 2 @ weights / weights.sum()).to_numpy()
    windows = np.array_split(np.arange(1, len(jumps)), min(WINDOWS, len(jumps) // 4))
    rows = np.array([window[jumps[window].argmax()] for window in windows])
    return rows, jumps[rows] > CLEAR_BREAK
