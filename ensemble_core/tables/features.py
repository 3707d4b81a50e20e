"""A table's columns -> the features that a model is given. A second file goes the same way."""

import math
import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import pandas as pd

from ensemble_core.tables.advice import is_mark
from ensemble_core.tables.values import CODE_NAMES, is_named

EPOCH = pd.Timestamp("1970-01-01").as_unit("s")
YEAR = pd.Timedelta(days=365.2425)
# A part of a date is used only if the table is long enough for it to come round again.
LEAST_DAYS = {"hour": 2, "weekday": 14, "day": 90, "month": 360}
# A category lets December lie beside January, but each of its levels needs rows of its own.
LEAST_DAYS_AS_CATEGORY = {"hour": 7, "weekday": 14, "month": 720}
LEAST_LEVEL_ROWS = {"hour": 20, "weekday": 3, "month": 2}
JAPANESE_PARTS = {"hour": "時", "weekday": "曜日", "day": "日", "month": "月"}
DAY_PARTS = ("weekday", "day", "month")
MOST_COMPARED = 40  # columns of dates
WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]


class Feature(NamedTuple):
    name: str
    column: str  # of the table
    form: str  # "plain", "mark", "code", "years", or a part of a date
    mark: object = None  # the value that means yes
    is_category: bool = False  # of a part of a date


def planned_features(frame: pd.DataFrame, columns: tuple[str, ...]) -> list[Feature]:
    """Numbers come first, and then categories, as a ColumnTransformer would put them."""
    features = [feature for name in columns for feature in features_from(frame[name])]
    features = [each for each in features if each.name == each.column or each.name not in frame]
    repeats = days_already_given(frame[list(columns)].select_dtypes("datetime"))
    features = [f for f in features if f.column not in repeats or f.form not in DAY_PARTS]
    is_category = features_of(frame.head(1), features).dtypes != "float64"
    return sorted(features, key=lambda feature: is_category[feature.name])


def days_already_given(dates: pd.DataFrame) -> set[str]:
    """Times that fall on an earlier column's day, and would only repeat its weekday and month."""
    days = {name: values.dt.normalize() for name, values in dates.iloc[:, :MOST_COMPARED].items()}
    return {
        later
        for earlier, later in combinations(days, 2)
        if (days[earlier] == days[later]).sum() > 0.8 * days[later].count()
    }


def features_from(values: pd.Series) -> Iterator[Feature]:
    name = str(values.name)
    if is_mark(values):
        yield Feature(name, name, "mark", values.dropna().iloc[0])
    elif pd.api.types.is_datetime64_any_dtype(values):
        yield Feature(name, name, "years")
        days = (values.max() - values.min()) / pd.Timedelta(days=1)
        for part, least in LEAST_DAYS.items():
            if days >= least and varies(values, part):
                label = JAPANESE_PARTS[part] if is_japanese(name) else part
                has_rows = (
                    values.count()
                    >= LEAST_LEVEL_ROWS.get(part, 0) * part_of(values, part).nunique()
                )
                is_category = has_rows and days >= LEAST_DAYS_AS_CATEGORY.get(part, math.inf)
                yield Feature(f"{name} ({label})", name, part, is_category=is_category)
    else:
        yield Feature(name, name, "code" if is_code(values) else "plain")


def part_of(dates: pd.Series, part: str) -> pd.Series:
    return getattr(dates.dt, "day_of_week" if part == "weekday" else part)


def varies(dates: pd.Series, part: str) -> bool:
    """Monthly dates fall on any weekday, and month ends on several days, but neither means it."""
    if part in ("weekday", "day") and (dates.dt.day.nunique() == 1 or dates.dt.day.min() >= 28):
        return False
    return bool(part_of(dates, part).nunique() > 1)


def is_japanese(name: str) -> bool:
    return bool(re.search(r"[\u3040-\u9fff]", name))


def is_code(values: pd.Series) -> bool:
    """Whole numbers that name things, such as a shop's, and so have no size or order."""
    if not pd.api.types.is_numeric_dtype(values) or not is_named(str(values.name), CODE_NAMES):
        return False
    return bool(values.nunique() > 2 and not (values.dropna() % 1).any())


def features_of(frame: pd.DataFrame, plan: list[Feature]) -> pd.DataFrame:
    """Float and str columns, with NaN where a cell is blank."""
    made = {feature.name: values_of(frame[feature.column], feature) for feature in plan}
    return pd.DataFrame(made, frame.index, copy=False)


def values_of(values: pd.Series, feature: Feature) -> pd.Series:
    match feature.form:
        case "mark":
            return (values == feature.mark).astype(float)
        case "code":
            return values.map("{:.15g}".format, na_action="ignore").astype("str")
        case "years":  # such as 2024.5, for a trend or an age
            return 1970 + (values - EPOCH) / YEAR
        case "plain":
            return values
    part = part_of(values, feature.form)
    if not feature.is_category:
        return part.astype(float)
    if feature.form == "weekday":
        names = "月火水木金土日" if is_japanese(feature.column) else WEEKDAYS
        return part.map(dict(enumerate(names))).astype("str")
    return part.map("{:02.0f}".format, na_action="ignore").astype("str")
