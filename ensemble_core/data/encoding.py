"""Cases -> numbers. Each fold learns its medians and its categories from its own training rows."""

from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, scale

from ensemble_core.arrays import Floats, Ints
from ensemble_core.data.datasets import Dataset, Rows, with_training_noise
from ensemble_core.data.folds import Cases, Fold, folds_of, sampled

BLANK = "∅"  # a blank cell as a category or a class; pages put it into words
MOST_CATEGORIES = 20  # of one column, that get a 0/1 column each
MOST_LESSON_ROWS, MOST_LESSON_COLUMNS = 1_500, 100
Encoded = tuple[Floats, list[tuple[str, str]]]  # with each new column's origin and its own name


def cases_of(data: Dataset) -> Cases:
    """A built-in table, whose test rows are the ones held back."""
    X, y = (np.concatenate(parts) for parts in zip(data.train, data.test, strict=True))
    features, rows = pd.DataFrame(X, columns=data.columns), np.arange(len(y))
    class_names = tuple(str(number) for number in range(data.n_classes))
    is_test = rows >= len(data.train.y)
    return Cases(data.name, features, y, class_names, "random", rows, is_test, np.ones(len(y)))


def encoded(cases: Cases, fold: Fold) -> tuple[Dataset, Ints]:
    """Numbers only, and for each of the new columns the table's column that it came from."""
    features, is_number = cases.features, cases.features.dtypes == "float64"
    kinds = (filled_in, features.loc[:, is_number]), (one_hot, features.loc[:, ~is_number])
    made = [encode(part, fold.train) for encode, part in kinds if part.shape[1]]
    sources, names = zip(*(pair for _, pairs in made for pair in pairs), strict=True)
    origins = features.columns.get_indexer(sources)
    order = np.argsort(origins, kind="stable")
    X, y, classes = np.hstack([X for X, _ in made])[:, order], cases.y, cases.class_names
    train, test = (Rows(X[rows], y[rows]) for rows in fold)
    columns = tuple(names[column] for column in order)
    data = Dataset(cases.name, columns, len(classes), train, test, class_names=classes)
    return data, origins[order]


def numbered(cases: Cases, fold: Fold) -> tuple[Dataset, Ints]:
    """For a library that takes categories and blanks. A category that is new becomes a blank."""
    features, classes = cases.features, cases.class_names
    is_category = (features.dtypes != "float64").to_numpy()
    X = np.empty(features.shape)
    X[:, ~is_category] = features.loc[:, ~is_category]
    if is_category.any():
        cells = features.loc[:, is_category].fillna(BLANK).to_numpy(object)
        encoder = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=np.nan)
        X[:, is_category] = encoder.fit(cells[fold.train]).transform(cells)
    train, test = (Rows(X[rows], cases.y[rows]) for rows in fold)
    data = Dataset(cases.name, tuple(features), len(classes), train, test, class_names=classes)
    categorical = tuple(np.flatnonzero(is_category).tolist())
    return replace(data, categorical=categorical), np.arange(X.shape[1])


def filled_in(numbers: pd.DataFrame, train: Ints) -> Encoded:
    """A blank becomes the median, and a 0/1 column says that it was blank."""
    imputer = SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True)
    X = numbers.to_numpy()
    X = imputer.fit(X[train]).transform(X)
    marked = numbers.columns[imputer.indicator_.features_]
    return X, [(name, name) for name in numbers] + [(name, f"{name} = {BLANK}") for name in marked]


def one_hot(categories: pd.DataFrame, train: Ints) -> Encoded:
    """A 0/1 column for each common category, with blank as one, and one for all the rare ones."""
    encoder = OneHotEncoder(
        drop="if_binary",
        max_categories=MOST_CATEGORIES + 1,
        handle_unknown="infrequent_if_exist",
        sparse_output=False,
    )
    cells = categories.fillna(BLANK).to_numpy(object)
    places = [str(place) for place in range(cells.shape[1])]
    named = (name.split("_", 1) for name in encoder.fit(cells[train]).get_feature_names_out(places))
    pairs = [(categories.columns[int(place)], level) for place, level in named]
    names = [
        (name, f"{name} = {level.replace('infrequent_sklearn', '…')}") for name, level in pairs
    ]
    return encoder.transform(cells), names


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
    has_classes, (rows, columns) = bool(cases.class_names), lesson_size(len(cases.class_names))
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


def coded_width(features: pd.DataFrame) -> int:
    """How many columns there will be once blanks are marked and categories are 0/1 columns."""
    is_number = features.dtypes == "float64"
    levels = features.loc[:, ~is_number].nunique(dropna=False).clip(upper=MOST_CATEGORIES + 1)
    blanks = features.loc[:, is_number].isna().any()
    return int(is_number.sum() + blanks.sum() + levels.where(levels > 2, 1).sum())


def one_against_rest(data: Dataset, chosen: int) -> Dataset:
    """Two classes: the chosen one is class 1, and all the others are class 0."""
    train, test = (Rows(X, (y == chosen).astype(int)) for X, y in (data.train, data.test))
    return replace(data, n_classes=2, train=train, test=test, singled_out=chosen)
