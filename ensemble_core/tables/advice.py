"""What to predict, and which columns to distrust."""

import re

import numpy as np
import pandas as pd

from ensemble_core.tables.reading import Table
from ensemble_core.tables.values import plain

TARGET_NAMES = r"target|label|class|y|outcome|species|churn|survived|目的変数|ラベル|クラス"
ID_NAMES = r"(^|[^a-z])(id|no|index|code|key)\.?$|番号|コード|連番"


def reason_to_leave_out(table: Table, name: str) -> str | None:
    values, kind = table.frame[name].dropna(), table.kinds[name]
    if values.nunique() < 2:
        return "constant" if len(values) else "empty"
    if kind == "date":
        return "date"
    if kind == "text":
        return "free_text" if values.str.len().mean() > 20 else "id"
    if kind == "category" or (values % 1).any() or values.nunique() < 0.9 * len(values):
        return None
    # Whole numbers that hardly repeat: an ID if they run on with few gaps, or are named as one.
    is_dense = np.ptp(values) < 1.2 * len(values)
    is_named = re.search(ID_NAMES, plain(re.sub("(?<=[a-z])(?=I[Dd]$)", " ", name)))
    return "id" if is_dense or is_named else None


def likely_target(table: Table) -> str:
    """A column that is named like a target, or else the last that could be one."""
    names = list(table.kinds)
    named = [name for name in names if re.fullmatch(TARGET_NAMES, plain(name))]
    if named:
        return named[-1]
    reasons = {name: reason_to_leave_out(table, name) for name in names}
    # In a small table, a last column with one value or none is most likely a faulty target.
    fit = (None, "constant", "empty") if len(names) < 6 else (None,)
    return ([name for name in names if reasons[name] in fit] or names)[-1]


def likely_task(table: Table, target: str) -> str:
    values = table.frame[target].dropna()
    if table.kinds[target] != "number" or values.nunique() <= 2:
        return "classes"
    return "classes" if values.nunique() <= 5 and not (values % 1).any() else "number"


def gives_away(column: pd.Series, target: pd.Series, task: str) -> bool:
    """Whether this column alone predicts the target almost perfectly."""
    pairs = pd.DataFrame({"x": column, "y": target}).dropna(subset="y")
    if pairs.y.nunique() < 2:
        return False
    if pd.api.types.is_numeric_dtype(column) and pairs.x.nunique() > 10:
        pairs = pairs.dropna()
        if pairs.y.nunique() < 2:
            return False
        if task == "number":
            return bool(abs(pairs.x.corr(pairs.y, method="spearman")) >= 0.99)
        # In the column's order, the class should change only between one class and the next.
        ordered = pairs.sample(frac=1, random_state=0).sort_values("x", kind="stable").y
        misses = (ordered != ordered.shift()).sum() - ordered.nunique()
        return bool(misses <= 0.02 * (len(pairs) - ordered.value_counts().max()))
    by_value = pairs.groupby("x", dropna=False).y
    if by_value.ngroups > len(pairs) / 3:
        return False
    if task == "number":
        return bool((pairs.y - by_value.transform("mean")).var() <= 0.01 * pairs.y.var())
    misses = len(pairs) - pairs.value_counts(dropna=False).groupby("x", dropna=False).max().sum()
    return bool(misses <= 0.02 * (len(pairs) - pairs.y.value_counts().max()))
