"""Cases -> numbers. Each fold learns its medians and its categories from its own training rows."""

from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np
import pandas as pd
from sklearn.preprocessing import scale

from ensemble_core.arrays import Floats, Ints, Targets
from ensemble_core.data.coders import (
    BLANK,
    blank_filler,
    category_numberer,
    mean_target_coder,
    one_hot_coder,
)
from ensemble_core.data.datasets import Dataset, with_training_noise
from ensemble_core.data.folds import Cases, Fold, folds_of, sampled
from ensemble_core.data.recipes import Rows

AVERAGE = "ȳ"  # in the name of a column that holds each category's mean target
MOST_CATEGORIES = 20  # of a column whose categories get a 0/1 column each
MOST_LESSON_ROWS = 1_500
MOST_LESSON_COLUMNS = 100
# The training rows, the scored rows, and for each new column its origin and its own name.
Encoded = tuple[Floats, Floats, list[tuple[str, str]]]


def cases_of(data: Dataset) -> Cases:
    """A built-in table, whose test rows are the ones held back."""
    X, y = (np.concatenate(parts) for parts in zip(data.train, data.test, strict=True))
    features = pd.DataFrame(X, columns=data.columns)
    rows = np.arange(len(y))
    class_names = tuple(str(number) for number in range(data.n_classes))
    is_test = rows >= len(data.train.y)
    return Cases(data.name, features, y, class_names, "random", rows, is_test, np.ones(len(y)))


def encoded(cases: Cases, fold: Fold) -> tuple[Dataset, Ints]:
    """Numbers only, and for each of the new columns the table's column that it came from."""
    features = cases.features
    y = cases.y
    classes = cases.class_names
    numbers, few, many = column_kinds(cases)
    coders = (filled_in, numbers), (one_hot, few), (partial(mean_targets, y, classes), many)
    made = [code(features[names], fold) for code, names in coders if names]
    trains, tests, pairs = zip(*made, strict=True)
    sources, columns = zip(*chain(*pairs), strict=True)
    train = Rows(np.hstack(trains), y[fold.train])
    test = Rows(np.hstack(tests), y[fold.test])
    data = Dataset(cases.name, columns, len(classes), train, test, class_names=classes)
    return data, features.columns.get_indexer(sources)


def column_kinds(cases: Cases) -> tuple[list[str], list[str], list[str]]:
    """The numbers, the categories with few levels, and those with many."""
    is_number = cases.features.dtypes == "float64"
    few = [name for name in is_number.index[~is_number] if name not in cases.many_levels]
    return list(is_number.index[is_number]), few, list(cases.many_levels)


def with_many_levels(features: pd.DataFrame) -> tuple[str, ...]:
    levels = features.loc[:, features.dtypes != "float64"].nunique(dropna=False)
    return tuple(levels.index[levels > MOST_CATEGORIES])


def numbered(cases: Cases, fold: Fold) -> tuple[Dataset, Ints]:
    """For a library that takes categories and blanks as they are."""
    features = cases.features
    classes = cases.class_names
    is_category = (features.dtypes != "float64").to_numpy()
    X = np.empty(features.shape)
    X[:, ~is_category] = features.loc[:, ~is_category]
    if is_category.any():
        cells = features.loc[:, is_category].to_numpy(object)
        X[:, is_category] = category_numberer().fit(cells[fold.train]).transform(cells)
    train, test = (Rows(X[rows], cases.y[rows]) for rows in fold)
    data = Dataset(cases.name, tuple(features), len(classes), train, test, class_names=classes)
    categorical = tuple(np.flatnonzero(is_category).tolist())
    return replace(data, categorical=categorical), np.arange(X.shape[1])


def filled_in(numbers: pd.DataFrame, fold: Fold) -> Encoded:
    imputer = blank_filler()
    X = numbers.to_numpy()
    X = imputer.fit(X[fold.train]).transform(X)
    marked = numbers.columns[imputer.indicator_.features_]
    names = [(name, name) for name in numbers] + [(name, f"{name} = {BLANK}") for name in marked]
    return X[fold.train], X[fold.test], names


def one_hot(categories: pd.DataFrame, fold: Fold) -> Encoded:
    encoder = one_hot_coder()
    cells = categories.to_numpy(object)
    X = encoder.fit(cells[fold.train]).transform(cells)
    names = [
        (name, f"{name} = {BLANK if pd.isna(level) else level}")
        for name, levels in zip(categories, encoder.categories_, strict=True)
        for level in (levels[1:] if len(levels) == 2 else levels)
    ]
    return X[fold.train], X[fold.test], names


def mean_targets(
    y: Targets, classes: tuple[str, ...], categories: pd.DataFrame, fold: Fold
) -> Encoded:
    encoder = mean_target_coder(len(classes))
    cells = categories.to_numpy(object)
    train = encoder.fit_transform(cells[fold.train], y[fold.train])
    endings = [f" {classes[k]}" for k in encoder.classes_] if len(classes) > 2 else [""]
    names = [(name, f"{name} ({AVERAGE}{ending})") for name in categories for ending in endings]
    return train, encoder.transform(cells[fold.test]), names


def fullest_fold(cases: Cases, seed: int) -> Fold:
    """One fold to stand for all: under a split in time, the latest."""
    return folds_of(cases, seed)[-1 if cases.split == "time" else 0]


def lesson_size(n_classes: int) -> tuple[int, int]:
    """The most rows and columns. Many classes get fewer, since a booster grows a tree for each."""
    classes = max(n_classes, 2)
    return min(MOST_LESSON_ROWS, 10_000 // classes), 2 * MOST_LESSON_COLUMNS // classes


def lesson_dataset(cases: Cases, noise: float, seed: int) -> Dataset:
    """For the playground and the lessons: one fold, small enough to be quick."""
    train, test = fullest_fold(cases, seed)
    has_classes = bool(cases.class_names)
    rows, columns = lesson_size(len(cases.class_names))
    kept = sampled(cases.y[train], cases.units[train], cases.split, has_classes, rows)
    data = narrowed(encoded(cases, Fold(train[kept], test))[0], columns)
    return with_training_noise(data, noise, seed)


def narrowed(data: Dataset, most: int) -> Dataset:
    """At most so many columns: those most correlated with the training target, or with a class."""
    if len(data.columns) <= most:
        return data
    X, y = data.train
    targets = np.eye(data.n_classes)[y] if data.n_classes else y[:, None]
    strength = np.abs(scale(targets).T @ (X / X.std(axis=0).clip(1e-12))).max(axis=0)
    kept = np.sort(np.argsort(-strength * (np.ptp(X, axis=0) > 0), kind="stable")[:most])
    train, test = (Rows(rows.X[:, kept], rows.y) for rows in (data.train, data.test))
    return replace(data, columns=tuple(data.columns[at] for at in kept), train=train, test=test)


def coded_width(features: pd.DataFrame, n_classes: int) -> int:
    """How many columns there will be once blanks are marked and categories are numbers."""
    is_number = features.dtypes == "float64"
    levels = features.loc[:, ~is_number].nunique(dropna=False)
    widths = levels.where(levels <= MOST_CATEGORIES, n_classes)
    blanks = features.loc[:, is_number].isna().any()
    return int(is_number.sum() + blanks.sum() + widths.where(widths > 2, 1).sum())


def one_against_rest(data: Dataset, chosen: int) -> Dataset:
    """Two classes: the chosen one is class 1, and all the others are class 0."""
    train, test = (Rows(X, (y == chosen).astype(int)) for X, y in (data.train, data.test))
    return replace(data, n_classes=2, train=train, test=test, singled_out=chosen)
