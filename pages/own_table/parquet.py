"""A learner's table as the scripts read it. Parquet keeps types, and no cell can be a formula."""

import numpy as np
import pandas as pd

from ensemble_core.data.encoding import lesson_dataset
from ensemble_core.data.folds import PERIODS, Cases, periods
from ensemble_core.tables.new_rows import NewRows
from ensemble_core.tables.reading import distinct_names


def rows_as_parquet(cases: Cases, seed: int) -> bytes:
    """What the lessons fit: the target, whether the row is a test row, and then numbers."""
    data = lesson_dataset(cases, 0.0, seed)
    X, y = (np.concatenate(parts) for parts in zip(data.train, data.test, strict=True))
    columns = [y, np.arange(len(y)) >= len(data.train.y), *X.T]
    names = distinct_names(["target", "is_test", *data.columns])
    return bytes(pd.DataFrame(dict(zip(names, columns, strict=True))).to_parquet())


def extra_names(cases: Cases) -> list[str]:
    """For the target, the unit and the mark of a test row, unlike any of the columns' names."""
    unit = {"time": "period", "groups": "group", "random": "duplicate_of"}[cases.split]
    return distinct_names([*cases.features, cases.target, unit, "is_test"])[-3:]


def cases_as_parquet(cases: Cases) -> bytes:
    """What the comparison fits. Blanks stay blank, for the pipeline to deal with."""
    y = pd.Categorical.from_codes(cases.y, cases.class_names) if cases.class_names else cases.y
    units = cases.units.copy()
    rows = cases.final_fold.train
    if cases.split == "time":
        units[rows] = periods(units[rows], PERIODS)
        units[cases.is_test] = PERIODS
    extras = pd.DataFrame(dict(zip(extra_names(cases), (y, units, cases.is_test), strict=True)))
    return bytes(pd.concat([cases.features, extras], axis=1).to_parquet())


def new_rows_as_parquet(new: NewRows) -> bytes:
    """The features, then each row's number in the file, and then its IDs."""
    table = pd.concat([new.features, pd.Series(new.row_numbers, name="row"), new.ids], axis=1)
    return bytes(table.set_axis(distinct_names(list(table)), axis=1).to_parquet())
