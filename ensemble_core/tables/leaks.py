"""Columns that give the target away, alone or together."""

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.tree import DecisionTreeClassifier

from ensemble_core.arrays import Floats
from ensemble_core.tables.remarks import Remark, listed

LEAK_ROWS = 5_000
MOST_SUMMED = 12  # columns
MOST_TRIED = 60  # columns
EXACT = 1e-5  # of the target's variance, which leaves room for rounding
FEW_LEVELS = 10
MOST_LEAVES = 40
TYPOS = 0.05  # of the rows


def leaks(frame: pd.DataFrame, target: str, task: str, columns: tuple[str, ...]) -> list[Remark]:
    frame = frame.sample(min(len(frame), LEAK_ROWS), random_state=0)
    y = frame[target]
    dates = frame[list(columns)].select_dtypes("datetime")
    # A date can give the class away by being there at all, as a date of cancelling does.
    cells = frame[list(columns)].assign(**dict(dates.isna().items()))
    alone = [name for name in columns if gives_away(cells[name], y, task)]
    found = [Remark("gives_away", {"columns": listed(alone)})] if alone else []
    numbers = frame[list(columns)].select_dtypes("number")
    if task == "number" and len(parts := summands(numbers, frame[target])) > 1:
        found.append(Remark("adds_up", {"target": target, "formula": written_sum(parts)}))
    if task == "classes" and (flags := spelling_columns(cells.drop(columns=alone), y)):
        found.append(Remark("spell_the_class", {"columns": listed(flags)}))
    return found


def spelling_columns(cells: pd.DataFrame, target: pd.Series) -> list[str]:
    """Flags or short lists from which a small tree gets the class of almost every unseen row."""
    few = cells.loc[:, cells.nunique().between(1, FEW_LEVELS)].iloc[:, : 2 * MOST_TRIED]
    is_known = target.notna() | (target.nunique() == 1)  # beside one mark, a blank is a class
    few = few[is_known]
    y = pd.factorize(target[is_known], use_na_sentinel=False)[0]
    if few.shape[1] < 2 or len(y) < 20:
        return []
    flags = [pd.get_dummies(values, dummy_na=values.hasnans) for _, values in few.items()]
    X = np.hstack(flags)
    origins = np.repeat(few.columns, [each.shape[1] for each in flags])
    tree = DecisionTreeClassifier(max_leaf_nodes=MOST_LEAVES, ccp_alpha=0.002, random_state=0)
    misses = np.sum(cross_val_predict(tree, X, y, cv=KFold(4)) != y)
    if misses > 0.02 * (len(y) - np.bincount(y).max()):
        return []
    used = set(origins[tree.fit(X, y).feature_importances_ > 0])
    # Leaving those out is not enough if another flag marks one class exactly.
    used |= {origins[at] for k in set(y) for at in np.flatnonzero(((y == k) == X.T).all(axis=1))}
    return [name for name in few if name in used]


def gives_away(column: pd.Series, target: pd.Series, task: str) -> bool:
    """Whether this column alone predicts the target almost perfectly."""
    pairs = pd.DataFrame({"x": column, "y": target}).dropna(subset="y")
    if pairs.y.nunique() < 2:
        return False
    if pd.api.types.is_numeric_dtype(column) and pairs.x.nunique() > 10:
        pairs = pairs.dropna()
        if min(pairs.nunique()) < 2:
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


def summands(numbers: pd.DataFrame, target: pd.Series) -> dict[str, float]:
    """A few columns whose weighted sum is the target, with their weights. Blanks count as 0."""
    X = numbers[target.notna()].fillna(0)
    y = target.dropna()
    if y.nunique() < 5:
        return {}
    closeness = X.loc[:, X.nunique() > 1].corrwith(y).abs().sort_values()
    X = X[closeness.index[-max(min(MOST_TRIED, len(y) // 3), 1) :]]
    both = np.column_stack([(X - X.mean()) / X.std(), (y - y.mean()) / y.std()])
    rows = both = np.column_stack([np.ones(len(y)), both])
    for _ in range(3):  # a typo in a row must not hide the sum
        misses = both[:, -1] - both[:, :-1] @ np.linalg.lstsq(rows[:, :-1], rows[:, -1])[0]
        rows = both[np.argsort(np.abs(misses))[: round((1 - TYPOS) * len(y))]]
    # These few rows have the same least squares as all of them, and need no intercept.
    square = np.linalg.qr(rows[:, 1:] - rows[:, 1:].mean(axis=0)).R

    def solved(columns: list[int]) -> tuple[float, Floats]:
        weights = np.linalg.lstsq(square[:, columns], square[:, -1])[0]
        left = square[:, -1] - square[:, columns] @ weights
        return float(left @ left / (square[:, -1] @ square[:, -1] or 1)), weights

    kept = list(range(X.shape[1]))
    if not kept or solved(kept)[0] > EXACT:
        return {}
    while len(kept) > 1:
        fewer = min(([c for c in kept if c != out] for out in kept), key=lambda k: solved(k)[0])
        if solved(fewer)[0] > EXACT:
            break
        kept = fewer
    weights = solved(kept)[1] * y.std() / X.std().iloc[kept]
    return {n: weights[n] for n in numbers if n in weights} if len(kept) <= MOST_SUMMED else {}


def written_sum(parts: dict[str, float]) -> str:
    def term(name: str, weight: float) -> str:
        factor = "" if np.isclose(abs(weight), 1, atol=0.005) else f"{abs(weight):.3g} × "
        return f"{'+' if weight > 0 else '−'} {factor}{name}"

    return " ".join(term(*part) for part in parts.items()).removeprefix("+ ")
