"""Small tables to tune on, under each kind of split."""

from dataclasses import replace

import numpy as np

from ensemble_core.data.churn import subscribers
from ensemble_core.data.dependent import split_cases


def table(split, classes=("0", "1")):
    features, y = subscribers(900, 0.1, 0)
    y = y if classes else y + features["fee"].to_numpy() / 50
    return split_cases("", features, y, classes, split, np.arange(900) // 6)


def with_other_test_rows(cases):
    features, y = cases.features.copy(), cases.y.copy()
    features.loc[cases.is_test, ["fee", "contract"]] = [1e6, "unheard of"]
    y[cases.is_test] = 1 - y[cases.is_test]
    return replace(cases, features=features, y=y)
