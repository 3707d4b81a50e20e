"""Split rows as the model will be used.

Rows that share a *unit* always stay together. Under a random split a unit is a row and its
duplicates, under "groups" it is one person or thing, and under "time" it is one moment, with later
moments numbered higher.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.model_selection import (
    GroupKFold,
    StratifiedGroupKFold,
    StratifiedKFold,
    TimeSeriesSplit,
)

from ensemble_core.arrays import Bools, Floats, Ints, Targets

FOLDS = 5
REPEATS = 2
PERIODS = 12
FIRST_PERIODS = 4  # only train; each later one is scored by a model of all that came before
LARGE_TABLE = 1_000  # units; from here on a tenth is enough for the final test, not a fifth
LEAST_SAMPLED_GROUPS = 50


class Fold(NamedTuple):
    train: Ints
    test: Ints


@dataclass(frozen=True)
class Cases:
    """A table's rows with their target. Blanks and categories stay until a fold is made."""

    name: str
    features: pd.DataFrame  # float or str columns, with NaN where missing
    y: Targets
    class_names: tuple[str, ...]  # empty for a number
    split: str  # "random", "groups" or "time"
    units: Ints
    is_test: Bools  # held back until the end
    weights: Floats  # how many of the table's rows each stands for
    target: str = "y"  # its name
    many_levels: tuple[str, ...] = ()  # categories with too many for a 0/1 column each
    table_rows: Ints | None = None  # of a learner's table: each case's position in it

    @property
    def final_fold(self) -> Fold:
        return Fold(np.flatnonzero(~self.is_test), np.flatnonzero(self.is_test))

    def can_learn(self, fold: Fold) -> bool:
        return len(np.unique(self.y[fold.train])) >= max(len(self.class_names), 2)


def with_inner_test(cases: Cases) -> Cases:
    """Only the rows outside the final test, of which some are held back in the same way."""
    rows = cases.final_fold.train
    features = cases.features.iloc[rows]
    y = cases.y[rows]
    units = cases.units[rows]
    return replace(
        cases,
        features=features.reset_index(drop=True),
        y=y,
        units=units,
        is_test=held_back(y, units, cases.split, bool(cases.class_names), most_parts=FOLDS),
        weights=cases.weights[rows],
        table_rows=None,
    )


def with_new_rows(cases: Cases, new: pd.DataFrame) -> Cases:
    """The training rows, and these in place of the test rows. Their target is a stand-in."""
    rows = cases.final_fold.train
    n_new = len(new)
    return replace(
        cases,
        features=pd.concat([cases.features.iloc[rows], new], ignore_index=True),
        y=np.pad(cases.y[rows], (0, n_new)),
        units=np.pad(cases.units[rows], (0, n_new)),
        is_test=np.arange(len(rows) + n_new) >= len(rows),
        weights=np.pad(cases.weights[rows], (0, n_new), constant_values=1),
        table_rows=None,
    )


def held_back(
    y: Targets, units: Ints, split: str, has_classes: bool, most_parts: int = 2 * FOLDS
) -> Bools:
    """The rows of the final test: under "time", the latest."""
    n_units = len(np.unique(units))
    n_parts = most_parts if n_units > LARGE_TABLE else min(FOLDS, n_units)
    if split == "time":
        parts = periods(units, n_parts)
        return np.asarray(parts == parts.max())
    return np.isin(
        np.arange(len(y)), make_folds(y, units, split, has_classes, n_parts, seed=0)[0].test
    )


def folds_of(cases: Cases, seed: int) -> list[Fold]:
    """The splits of a comparison. None holds a test row, or trains without one of the classes."""
    rows = cases.final_fold.train
    y = cases.y[rows]
    units = cases.units[rows]
    has_classes = bool(cases.class_names)
    if cases.split == "time":
        folds = folds_in_time(units)
    else:
        _, n_folds, n_repeats = plan_of(y, units, cases.split, has_classes)
        options = cases.split, has_classes, n_folds
        folds = [
            f for k in range(n_repeats) for f in make_folds(y, units, *options, REPEATS * seed + k)
        ]
    in_table = (Fold(rows[fold.train], rows[fold.test]) for fold in folds)
    return [fold for fold in in_table if cases.can_learn(fold)]


def plan_of(y: Targets, units: Ints, split: str, has_classes: bool) -> tuple[type, int, int]:
    """The splitter, its folds, and how often to repeat: a few units can be split only one way."""
    n_units = len(np.unique(units))
    n_folds = min(FOLDS, n_units)
    return splitter_for(y, split, has_classes, n_folds), n_folds, REPEATS if n_units > FOLDS else 1


def splitter_for(y: Targets, split: str, has_classes: bool, n_folds: int) -> type:
    if split != "groups":
        return StratifiedKFold
    is_stratified = has_classes and np.unique(y, return_counts=True)[1].min() >= n_folds
    return StratifiedGroupKFold if is_stratified else GroupKFold


def make_folds(
    y: Targets, units: Ints, split: str, has_classes: bool, n_folds: int, seed: int
) -> list[Fold]:
    """Whole units go to random folds, with each class spread as evenly as they allow."""
    splitter = splitter_for(y, split, has_classes, n_folds)(
        n_folds, shuffle=True, random_state=seed
    )
    if split == "groups":
        return [Fold(*fold) for fold in splitter.split(y, y, units) if len(fold[1])]
    # With a unit for nearly every row, splitting by each unit's first row is many times quicker.
    _, first_rows, unit_of = np.unique(units, return_index=True, return_inverse=True)
    strata = y[first_rows] if has_classes else np.zeros(len(first_rows))
    return [rows_of(unit_of, *fold) for fold in splitter.split(strata, strata)]


def folds_in_time(units: Ints) -> list[Fold]:
    period_of = periods(units, PERIODS)
    n_periods = int(period_of.max()) + 1
    n_folds = n_periods - max(n_periods * FIRST_PERIODS // PERIODS, 1)
    if n_folds < 2:
        return []
    folds = TimeSeriesSplit(n_folds, test_size=1).split(np.arange(n_periods))
    return [rows_of(period_of, *fold) for fold in folds]


def periods(units: Ints, most: int) -> Ints:
    """Each row's period, from 0. Periods hold about equally many rows, and cut no moment in two."""
    _, unit_of, sizes = np.unique(units, return_inverse=True, return_counts=True)
    middles = (np.cumsum(sizes) - sizes / 2) / len(units)
    return np.unique((most * middles).astype(int), return_inverse=True)[1][unit_of]


def rows_of(part_of: Ints, train_parts: Ints, test_parts: Ints) -> Fold:
    return Fold(*(np.flatnonzero(np.isin(part_of, parts)) for parts in (train_parts, test_parts)))


def sampled(y: Targets, units: Ints, split: str, has_classes: bool, size: int) -> Ints:
    """At most `size` rows, in their order. Rare classes stay whole, and so do many small groups."""
    if len(y) <= size:
        return np.arange(len(y))
    rng = np.random.default_rng(0)
    turn = rng.random(len(y))
    if split == "groups":
        turn += np.maximum(rng.permutation(units.max() + 1)[units], LEAST_SAMPLED_GROUPS - 1)
    if has_classes:
        # Each class first gets a quarter of an even share, or all that it has.
        places = pd.Series(turn).groupby(y).rank().to_numpy()
        turn = np.where(places <= size / (4 * len(np.unique(y))), -1, turn)
    return np.sort(np.argsort(turn, kind="stable")[:size])
