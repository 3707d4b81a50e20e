"""A learner's table as the scripts read it. Parquet keeps types, and no cell can be a formula."""

import numpy as np
import pandas as pd

from ensemble_core.data.encoding import lesson_dataset
from ensemble_core.data.folds import Cases
from ensemble_core.tables.reading import distinct_names


def rows_as_parquet(cases: Cases, seed: int) -> bytes:
    """What the lessons fit: the target, whether the row is a test row, and then numbers."""
    data = lesson_dataset(cases, 0.0, seed)
    X, y = (np.concatenate(parts) for parts in zip(data.train, data.test, strict=True))
    columns = [y, np.arange(len(y)) >= len(data.train.y), *X.T]
    names = distinct_names(["target", "is_test", *data.columns])
    return bytes(pd.DataFrame(dict(zip(names, columns, strict=True))).to_parquet())
