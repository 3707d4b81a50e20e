"""Cells that spell a number, as people type them: with signs, units, caps, or as a clock time."""

import re

import numpy as np
import pandas as pd

# By decimal mark. The other mark may group digits, in threes or in the Indian way.
NUMBER = {
    mark: rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:{group}\d{{2,3}})*{group}\d{{3}}|\d+)(?:[{mark}]\d*)?"
    rf"|[{mark}]\d+)(?:e[+-]?\d+)?"
    for mark, group in ((".", "[, '’]"), (",", "[. '’]"))
}
SYMBOLS = r"\s*[¥\\$€£円%]\s*"
# "2200 or more" is read as 2200, and "built 8 years ago" as 8.
LEADING_WORDS = r"^(?:[<>≤≥≦≧]=?|~|約|築|徒歩|about|approx\.?|over|under|usd|eur|gbp|jpy)\s*"
TRAILING_WORDS = r"\s*(?:以上|以下|未満|以内|超|程度|くらい|ぐらい|\+|~|or more|or less|and over)$"
UNIT = r"^(.*?\d)\s*([^\d\s.,:'’()/+-][^\d\s]{0,9}[23]?)$"
DURATION = r"^(-?)(\d{1,4}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?(am|pm)?$"
MISSING_CODE = r"-?(?:9{2,}[78]?|8{3,}|7{3,})(?:\.9+)?|-[19]"
LARGEST_NUMBER = 1e30  # trees work in float32


def bare_numbers(texts: pd.Series, counts: np.ndarray, unit: str | None) -> tuple[pd.Series, str]:
    """Each spelling without what surrounds its number, and the one unit that went.

    That is `unit`, or for None the column's commonest.
    """
    for pattern, replacement in (
        (SYMBOLS, ""),
        (r"^[−▲△]", "-"),
        (r"^\((.*)\)$", r"-\1"),
        (r"^(.*\d)-$", r"-\1"),
    ):
        texts = texts.str.replace(pattern, replacement, regex=True)
    worded = texts[texts.str.contains(r"[^\d.,+-]|\+$") & texts.str.contains(r"\d")]
    if worded.empty:
        return texts, unit or ""
    worded = worded.str.replace(f"{LEADING_WORDS}|{TRAILING_WORDS}", "", regex=True)
    worded = worded.str.replace(r"^(\d+)億(?:(\d?,?\d{1,3})万)?$", in_ten_thousands, regex=True)
    parts = worded.str.extract(UNIT).dropna()
    if len(parts):
        if unit is None:
            unit = str(pd.Series(counts)[parts.index].groupby(parts[1]).sum().idxmax())
        worded.update(parts[0][parts[1] == unit])
    return worded.reindex(texts.index).fillna(texts), unit or ""


def in_ten_thousands(match: re.Match[str]) -> str:
    """1億2000万 stands in columns of prices in 万."""
    return f"{match[1]}{(match[2] or '').replace(',', ''):0>4}万"


def are_race_times(texts: pd.Series) -> bool:
    """45:10 beside 1:02:03 is minutes and seconds."""
    parts = texts.str.extract(DURATION)
    is_short = parts[3].isna()
    return bool(not is_short.all() and (parts[1][is_short].astype(float) > 24).any())


def minutes_of(texts: pd.Series, is_race: bool) -> pd.Series:
    """12:30 is 750, or in a race's results 12.5."""
    parts = texts.str.extract(DURATION)
    first, second, third = (parts[place].astype(float) for place in (1, 2, 3))
    first = first.where(parts[4].isna(), first % 12 + 12 * (parts[4] == "pm"))
    minutes = 60 * first + second + third.fillna(0) / 60
    if is_race:
        minutes = minutes.mask(third.isna(), minutes / 60)
    return minutes.mask(parts[0] == "-", -minutes)


def missing_codes(numbers: pd.Series, counts: np.ndarray) -> list[float]:
    """Values such as -999 that lie too far from all the others to be measurements."""
    ends = numbers.dropna().drop_duplicates().sort_values()
    suspects = [
        value
        for value in dict.fromkeys([*ends[:3], *ends[-3:]])
        if re.fullmatch(MISSING_CODE, f"{value:.12g}")
    ]
    rest = ends[~ends.isin(suspects)]
    if not suspects or len(rest) < 2:
        return []
    low, high = rest.min(), rest.max()

    def is_code(value: float) -> bool:
        if value > 0:
            is_repeated = counts[numbers == value].sum() > 1
            return bool(value - high > high - low and (is_repeated or value > 990))
        if value > -99:  # -1 is often a real value
            return bool(len(rest) > 10 and low > (rest.median() - low) / 4 > 0)
        return bool(low >= 0 or low - value > high - low)

    return [float(value) for value in suspects if is_code(value)]
