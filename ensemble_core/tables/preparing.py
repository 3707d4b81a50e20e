"""A table and what to predict from it -> cases that can be scored honestly."""

import math
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ensemble_core.arrays import Ints
from ensemble_core.data.coders import BLANK
from ensemble_core.data.encoding import coded_width, with_many_levels
from ensemble_core.data.folds import Cases, folds_of, held_back, sampled
from ensemble_core.tables.advice import LEAST_CLASS_ROWS, MOST_CLASSES
from ensemble_core.tables.dependence import Split, units_of
from ensemble_core.tables.features import features_of, planned_features
from ensemble_core.tables.reading import Table
from ensemble_core.tables.remarks import Remark, TableError

OWN = "yours"  # the name of a learner's table, among the built-in ones
LEAST_ROWS = 20
LEAST_CLASS_GROUPS = 3  # one to test on, one to score a fold, and one to learn from
MOST_FITTED_ROWS = 5_000
MOST_FITTED_CELLS = 500_000
LEAST_SAMPLE = 500  # rows, however wide the table


@dataclass(frozen=True)
class Goal:
    target: str
    task: str  # "classes" or "number"
    columns: tuple[str, ...]
    split: Split = field(default_factory=Split)
    left_out_classes: tuple[str, ...] = (BLANK,)


def prepare(table: Table, goal: Goal) -> tuple[Cases, list[Remark]]:
    """Raises TableError if the table cannot serve the goal."""
    split = goal.split.kind
    has_classes = goal.task == "classes"
    frame, remarks = usable_rows(table, goal)
    features = features_of(frame, planned_features(frame, goal.columns))
    twins = duplicate_groups(features)
    check_rows(len(np.unique(twins)))
    if split == "random":
        units = twins
        remarks += counted("duplicates", len(twins) - len(np.unique(twins)))
    else:
        units = units_of(frame, goal.columns, goal.split)

    y = frame[goal.target].to_numpy()
    class_names = []
    if has_classes:
        codes, labels = pd.factorize(frame[goal.target], sort=True, use_na_sentinel=False)
        order = np.argsort(pd.notna(labels), kind="stable")  # a blank is "no", so it comes first
        y = np.argsort(order)[codes]
        class_names = [label_text(label) for label in labels[order]]
        check_classes(y, class_names, twins, goal.target)
    if split == "groups":
        check_groups(y if has_classes else np.zeros(len(y), dtype=int), class_names, units)

    width = coded_width(features, len(class_names))
    size = int(np.clip(MOST_FITTED_CELLS // width, LEAST_SAMPLE, MOST_FITTED_ROWS))
    rows = sampled(y, units, split, has_classes, size)
    weights = np.ones(len(y))
    if len(rows) < len(y):
        remarks.append(Remark(f"sampled.{split}", {"count": len(rows), "rows": len(y)}))
    if split != "random":  # in order of time, or a group at a time
        rows = rows[np.argsort(units[rows], kind="stable")]
    if has_classes:
        weights = (np.bincount(y) / np.bincount(y[rows]))[y]
    y = y[rows]
    units = units[rows]
    features = features.iloc[rows].reset_index(drop=True)
    is_test = held_back(y, units, split, has_classes)
    cases = Cases(
        name=OWN,
        features=features,
        y=y,
        class_names=tuple(class_names),
        split=split,
        units=units,
        is_test=is_test,
        weights=weights[rows],
        target=goal.target,
        many_levels=with_many_levels(features),
        table_rows=frame.index.to_numpy()[rows],
    )
    if split != "random" and (is_test.all() or len(folds_of(cases, seed=0)) < 2):
        raise TableError("cannot_split")
    return cases, remarks


def usable_rows(table: Table, goal: Goal) -> tuple[pd.DataFrame, list[Remark]]:
    frame = table.frame
    target = table.frame[goal.target]
    if target.isna().all():
        raise TableError("target_missing", column=goal.target)
    if goal.task == "number" and table.kinds[goal.target] != "number":
        raise TableError("target_not_number", column=goal.target)
    left_out = goal.left_out_classes if goal.task == "classes" else (BLANK,)
    labels = class_labels(target) if goal.task == "classes" else target.isna().map({True: BLANK})
    is_out = labels.isin(left_out)
    remarks = counted("no_target", (is_out & target.isna()).sum())
    remarks += counted("classes_left_out", (is_out & target.notna()).sum())
    frame = frame[~is_out]
    if goal.split.kind == "time" and goal.split.column:
        remarks += counted("no_time", frame[goal.split.column].isna().sum())
        frame = frame.dropna(subset=goal.split.column)
    check_rows(len(frame))
    if frame[goal.target].nunique(dropna=False) < 2:
        raise TableError("one_class", column=goal.target)
    if not goal.columns:
        raise TableError("no_columns")
    return frame, remarks


def counted(code: str, count: int) -> list[Remark]:
    return [Remark(code, {"count": int(count)})] if count else []


def label_text(label: object) -> str:
    if pd.isna(label):
        return BLANK
    return str(label).removesuffix(".0") if isinstance(label, float) else str(label)


def class_labels(target: pd.Series) -> pd.Series:
    codes, labels = pd.factorize(target, use_na_sentinel=False)
    return pd.Series(np.array([label_text(label) for label in labels], object)[codes], target.index)


def duplicate_groups(features: pd.DataFrame) -> Ints:
    """Equal rows share a number, unless so few rows are possible that repeats are natural."""
    if math.prod(int(n) for n in features.nunique(dropna=False)) <= 10 * len(features):
        return np.arange(len(features))
    return pd.factorize(pd.util.hash_pandas_object(features, index=False))[0]


def check_rows(count: int) -> None:
    if count < LEAST_ROWS:
        raise TableError("too_few_rows", count=count, least=LEAST_ROWS)


def check_classes(y: Ints, names: list[str], twins: Ints, target: str) -> None:
    sizes = np.bincount(y[np.unique(twins, return_index=True)[1]], minlength=len(names))
    is_small = sizes < LEAST_CLASS_ROWS
    if len(names) > MOST_CLASSES:
        raise TableError("too_many_classes", column=target, count=len(names), most=MOST_CLASSES)
    if is_small.any():
        raise TableError(
            "small_class" if np.sum(~is_small) >= 2 else "small_class_only",
            label=names[sizes.argmin()],
            count=int(sizes.min()),
            least=LEAST_CLASS_ROWS,
            labels=tuple(np.array(names, object)[is_small]),
        )


def check_groups(y: Ints, names: list[str], units: Ints) -> None:
    counts = pd.Series(units).groupby(y).nunique()
    if counts.min() < LEAST_CLASS_GROUPS:
        if not names:
            raise TableError("cannot_split")
        label = names[counts.idxmin()]
        count = int(counts.min())
        raise TableError("few_groups", label=label, count=count, least=LEAST_CLASS_GROUPS)
