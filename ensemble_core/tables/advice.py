"""What to predict, and which columns to leave out."""

import numpy as np
import pandas as pd

from ensemble_core.tables.reading import Table
from ensemble_core.tables.values import is_mostly_unique, is_named

CLASS_NAMES = r"\b(label|class|species|type|category|digit)$|ラベル|クラス|種類|分類|区分"
TARGET_NAMES = r"^(target|label|class|y|outcome|species|churn|survived|目的変数|ラベル|クラス)$"
AMOUNT_NAMES = r"\b(price|value|sales|rent|cost|score)$|価格|家賃|売上"
ID_NAMES = r"\b(id|no|index|idx|code|key|row|level 0)$|番号|コード|連番"
IDENTIFIER_NAMES = (
    r"\b(id|no|nr|code|key|name|patient|subject|person|participant|user|customer|client|student"
    r"|speaker|player|animal|specimen|device|machine|ticker|symbol)( number| num)?$"
    r"|(patient|subject|user|customer)id$|番号|コード|氏名|名前|(患者|被験者|顧客|会員|個体|銘柄)名?$"
)
UNNAMED = r"^(unnamed \d+|x ?1?|1|column 1)$"  # as pandas, R and we call a nameless first column
COMMENT_NAMES = (
    r"\b(comments?|notes?|remarks?|memo|feedback)$|感想|備考|コメント|メモ|意見|自由記述"
)
LEAST_CLASS_ROWS = 10  # enough for the test set, the folds, and stacking's folds within them
MOST_CLASSES = 20


def is_mark(values: pd.Series) -> bool:
    """One value or blank, such as ○ or 1, which means yes or no."""
    return bool(values.nunique() == 1 and values.hasnans)


def reason_to_leave_out(table: Table, name: str) -> str | None:
    values = table.frame[name].dropna()
    kind = table.kinds[name]
    if table.frame[name].nunique(dropna=False) < 2:
        return "constant" if len(values) else "empty"
    if kind == "text":
        return "free_text" if values.str.len().mean() > 20 else "id"
    if kind != "number" or (values % 1).any():
        return None
    if is_index(table, name):
        return "index"
    return "id" if is_named(name, ID_NAMES) and is_mostly_unique(values.value_counts()) else None


def is_index(table: Table, name: str) -> bool:
    """Whole numbers that only count the rows, perhaps from before a filter or a shuffle."""
    values = table.frame[name].dropna()
    is_first = name == table.frame.columns[0]
    steps = np.diff(values)
    if len(values) < 5:
        return False
    if is_first and table.header_rows and is_named(name, UNNAMED) and name not in ("x", "x1", "X1"):
        return bool(values.nunique() > len(values) / 10)  # tables that were joined repeat theirs
    is_whole_range = values.is_unique and values.min() in (0, 1) and np.ptp(values) < len(values)
    is_filtered = is_first and (steps > 0).all() and 0 <= values.min() <= 3 * steps.mean() < 30
    # A count that comes round again, such as the hour of the day, is one that new rows will share.
    is_count = max(np.mean(steps == 1), np.mean(steps == -1)) > 0.9
    return bool(
        is_whole_range or is_filtered or (is_count and values.nunique() > 0.9 * len(values))
    )


def likely_target(table: Table) -> str:
    """A column that is named like a target, or else the last that could be one."""
    frame = table.frame
    names = list(table.kinds)
    if named := [name for name in names if is_named(name, TARGET_NAMES)]:
        return named[-1]
    # In a small table, a last column with one value or none is most likely a faulty target.
    fit = (None, "constant", "empty") if len(names) < 6 else (None,)
    usable = [
        name
        for name in names
        if reason_to_leave_out(table, name) in fit
        and table.kinds[name] != "date"
        and not is_seldom_filled(frame[name])
    ] or names
    unlikely = f"{IDENTIFIER_NAMES}|{COMMENT_NAMES}"
    usable = [name for name in usable if not is_named(name, unlikely)] or usable
    if table.kinds[usable[-1]] == "category" and has_small_class(frame[usable[-1]]):
        amounts = [n for n in usable if table.kinds[n] == "number" and is_named(n, AMOUNT_NAMES)]
        return (amounts or usable)[-1]
    return usable[-1]


def is_seldom_filled(values: pd.Series) -> bool:
    return bool(0 < values.count() < (LEAST_CLASS_ROWS if is_mark(values) else len(values) / 2))


def has_small_class(values: pd.Series) -> bool:
    return bool(values.value_counts().min() < LEAST_CLASS_ROWS)


def likely_task(table: Table, target: str) -> str:
    values = table.frame[target].dropna()
    count = values.nunique()
    if table.kinds[target] != "number" or count <= 2:
        return "classes"
    if (values % 1).any() or count > MOST_CLASSES:
        return "number"
    if is_named(target, CLASS_NAMES):
        return "classes"
    could_be = count <= 5 or is_named(target, "^target$")
    return "classes" if could_be and not has_small_class(values) else "number"
