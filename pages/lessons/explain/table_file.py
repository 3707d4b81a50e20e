"""The table that the script reads, which leaves out the final test's rows."""

import numpy as np

from ensemble_core.data.folds import Cases
from ensemble_core.tables.reading import distinct_names
from pages.lessons.explain.experiment import scored_folds


def folds_as_parquet(cases: Cases, seed: int) -> bytes:
    """The features; then the target, the fold that scores the row or -1, and the row's weight."""
    fold_of = np.full(len(cases.y), -1)
    for number, fold in enumerate(scored_folds(cases, seed)):
        fold_of[fold.test] = number
    table = cases.features.copy()
    names = distinct_names([*table, "target", "fold", "weight"])[-3:]
    for name, values in zip(names, (cases.y, fold_of, cases.weights), strict=True):
        table[name] = values
    return bytes(table[~cases.is_test].to_parquet(index=False))
