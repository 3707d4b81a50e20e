"""A table and a question about it, made ready for honest scoring.

Missing values and categories stay as they are until a split is made. Each split then learns its
medians and its categories from its own training rows.
"""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold

from ensemble_core.arrays import Bools, Floats, Ints, Targets
from ensemble_core.datasets import Dataset, Rows, with_training_noise
from ensemble_core.tables.reading import Table
from ensemble_core.tables.remarks import Remark, TableError

OWN = "yours"  # the name of a learner's table, among the built-in ones
FOLDS = 5
LEAST_ROWS = 20
LARGE_TABLE = 1_000  # rows; from here on a tenth is enough for the final test, not a fifth
LEAST_CLASS_ROWS = 10  # enough for the test set, the folds, and stacking's folds within them
MOST_CLASSES = 20
MOST_CATEGORIES = 20  # of one column, that get a 0/1 column each
MOST_FITTED_ROWS, MOST_FITTED_CELLS = 5_000, 500_000
MOST_LESSON_ROWS = 1_500


@dataclass(frozen=True)
class Question:
    target: str
    task: str  # "classes" or "number"
    columns: tuple[str, ...]
    drops_small_classes: bool = False


@dataclass(frozen=True)
class Problem:
    name: str
    features: pd.DataFrame  # float or str columns, with NaN where missing
    y: Targets
    class_names: tuple[str, ...]  # empty for a number
    groups: Ints  # duplicate rows share one
    is_test: Bools  # held back until the end
    remarks: tuple[Remark, ...] = ()


def pose(table: Table, question: Question) -> Problem:
    """Raises TableError if the table cannot answer the question."""
    frame, target, remarks = table.frame, question.target, []
    if frame[target].isna().all():
        raise TableError("target_missing", column=target)
    if missing := int(frame[target].isna().sum()):
        remarks.append(Remark("no_target", {"count": missing}))
        frame = frame.dropna(subset=target)
    if len(frame) < LEAST_ROWS:
        raise TableError("too_few_rows", count=len(frame), least=LEAST_ROWS)
    if question.task == "number" and table.kinds[target] != "number":
        raise TableError("target_not_number", column=target)
    if frame[target].nunique() < 2:
        raise TableError("one_class", column=target)
    if not question.columns:
        raise TableError("no_columns")

    size = min(MOST_FITTED_ROWS, MOST_FITTED_CELLS // len(question.columns))
    if len(frame) > size:
        remarks.append(Remark("sampled", {"count": size, "rows": len(frame)}))
        frame = frame.sample(size, random_state=0)
    features = pd.DataFrame({name: as_feature(frame[name]) for name in question.columns})
    groups = duplicate_groups(features)
    if repeats := len(groups) - len(set(groups)):
        remarks.append(Remark("duplicates", {"count": repeats}))

    y = frame[target].to_numpy()
    class_names: tuple[str, ...] = ()
    if question.task == "classes":
        kept = in_large_classes(frame[target], groups, question)
        if not kept.all():
            remarks.append(Remark("small_classes", {"count": int((~kept).sum())}))
        features, groups = features[kept], groups[kept]
        y, labels = pd.factorize(frame[target][kept], sort=True)
        class_names = tuple(map(label_text, labels))
    if len(set(groups)) < LEAST_ROWS:
        raise TableError("too_few_rows", count=len(set(groups)), least=LEAST_ROWS)
    parts = 2 * FOLDS if len(set(groups)) > LARGE_TABLE else FOLDS
    is_test = dealt_folds(y, groups, bool(class_names), seed=0, n_folds=parts) == 0
    features = features.reset_index(drop=True)
    return Problem(OWN, features, y, class_names, groups, is_test, tuple(remarks))


def label_text(label: object) -> str:
    return str(label).removesuffix(".0") if isinstance(label, float) else str(label)


def as_feature(values: pd.Series) -> pd.Series:
    """A date becomes a number of days."""
    if pd.api.types.is_datetime64_any_dtype(values):
        return (values - pd.Timestamp("1970-01-01").as_unit("s")) / pd.Timedelta(days=1)
    return values


def duplicate_groups(features: pd.DataFrame) -> Ints:
    """Equal rows share a number, unless so few rows are possible that repeats are natural."""
    if math.prod(int(n) for n in features.nunique(dropna=False)) <= 10 * len(features):
        return np.arange(len(features))
    return pd.factorize(pd.util.hash_pandas_object(features, index=False))[0]


def in_large_classes(labels: pd.Series, groups: Ints, question: Question) -> Bools:
    sizes = labels.groupby(groups).first().value_counts().reindex(labels.unique(), fill_value=0)
    is_large = sizes >= LEAST_CLASS_ROWS
    if (is_large.sum() if question.drops_small_classes else len(sizes)) > MOST_CLASSES:
        raise TableError(
            "too_many_classes", column=question.target, count=len(sizes), most=MOST_CLASSES
        )
    if not is_large.all() and not (question.drops_small_classes and is_large.sum() >= 2):
        code = "small_class" if is_large.sum() >= 2 else "small_class_only"
        label = label_text(sizes.idxmin())
        raise TableError(code, label=label, count=int(sizes.min()), least=LEAST_CLASS_ROWS)
    return np.asarray(labels.isin(sizes.index[is_large]))


def dealt_folds(
    y: Targets, groups: Ints, has_classes: bool, seed: int, n_folds: int = FOLDS
) -> Ints:
    """Each row's fold. Duplicates stay together, and each class is spread evenly."""
    _, first_rows, group_of = np.unique(groups, return_index=True, return_inverse=True)
    strata = y[first_rows] if has_classes else np.zeros(len(first_rows))
    folds = np.zeros(len(first_rows), dtype=int)
    splitter = StratifiedKFold(n_folds, shuffle=True, random_state=seed)
    for fold, (_, members) in enumerate(splitter.split(strata, strata)):
        folds[members] = fold
    return folds[group_of]


def problem_of(data: Dataset) -> Problem:
    """A built-in table, whose test rows are the ones held back."""
    X, y = (np.concatenate(parts) for parts in zip(data.train, data.test, strict=True))
    features, rows = pd.DataFrame(X, columns=data.columns), np.arange(len(y))
    class_names = tuple(str(number) for number in range(data.n_classes))
    return Problem(data.name, features, y, class_names, rows, rows >= len(data.train.y))


def encoded(problem: Problem, train: Ints, test: Ints) -> tuple[Dataset, Ints]:
    """Numbers only, and for each of the new columns the table's column that it came from."""
    names: list[str] = []
    columns: list[Floats] = []
    origins = []
    for origin, (name, values) in enumerate(problem.features.items()):
        known = values.iloc[train].dropna()
        if values.dtype == float:
            made = {name: values.fillna(known.median() if len(known) else 0.0)}
        else:
            levels = list(known.value_counts().index[:MOST_CATEGORIES]) or [""]
            is_either_or = len(levels) == 2 and len(known) == len(train)
            made = {f"{name} = {level}": values == level for level in levels[is_either_or:]}
        names += made
        columns += [column.to_numpy(float) for column in made.values()]
        origins += [origin] * len(made)
    X, y, classes = np.column_stack(columns), problem.y, problem.class_names
    parts = Rows(X[train], y[train]), Rows(X[test], y[test])
    data = Dataset(problem.name, tuple(names), len(classes), *parts, class_names=classes)
    return data, np.array(origins)


def fold_rows(problem: Problem, fold: int, seed: int) -> tuple[Ints, Ints]:
    """The training and scoring rows of one fold. Neither holds a test row."""
    rows = np.flatnonzero(~problem.is_test)
    folds = dealt_folds(problem.y[rows], problem.groups[rows], bool(problem.class_names), seed)
    return rows[folds != fold], rows[folds == fold]


def own_dataset(problem: Problem, noise: float, seed: int) -> Dataset:
    """A learner's table for the playground and the lessons: one fold, small enough to be quick."""
    train, test = fold_rows(problem, 0, seed)
    if len(train) > MOST_LESSON_ROWS:
        # Evenly spaced in the order of the target, and never without a class.
        ordered = train[np.argsort(problem.y[train], kind="stable")]
        is_kept = np.isin(
            train, ordered[np.linspace(0, len(train) - 1, MOST_LESSON_ROWS, dtype=int)]
        )
        if problem.class_names:
            is_kept |= np.bincount(problem.y[train])[problem.y[train]] < 5 * LEAST_CLASS_ROWS
        train = train[is_kept]
    return with_training_noise(encoded(problem, train, test)[0], noise, seed)
