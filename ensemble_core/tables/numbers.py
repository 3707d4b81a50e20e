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
CURRENCIES = {
    "¥": r"[¥\\円]|^jpy|jpy$",
    "$": r"\$|^usd|usd$",
    "€": "€|^eur|eur$",
    "£": "£|^gbp|gbp$",
}
SYMBOLS = rf"\s*(?:%|{'|'.join(CURRENCIES.values())})\s*"
# "2200 or more" is read as 2200, and "built 8 years ago" as 8.
LEADING_WORDS = r"^(?:[<>≤≥≦≧]=?|~|約|築|徒歩|about|approx\.?|over|under)\s*"
TRAILING_WORDS = r"\s*(?:以上|以下|未満|以内|超|程度|くらい|ぐらい|\+|~|or more|or less|and over)$"
DURATION = r"^(-?)(\d{1,4}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?(am|pm)?$"
MISSING_CODE = r"-?(?:9{2,}[78]?|8{3,}|7{3,})(?:\.9+)?|-[19]"
LARGEST_NUMBER = 1e30  # trees work in float32


def without_trimmings(
    texts: pd.Series, counts: np.ndarray, currency: str
) -> tuple[pd.Series, list[str]]:
    """Each spelling with only its number and its unit left, and the currencies that were found.

    The first is the column's: `currency`, or else its commonest. A cell in another stays no number.
    """
    is_in = {sign: texts.str.contains(pattern) for sign, pattern in CURRENCIES.items()}
    if not currency:
        totals = {sign: counts[cells].sum() for sign, cells in is_in.items() if cells.any()}
        currency = max(totals, key=totals.__getitem__, default="")
    for pattern, replacement in (
        (SYMBOLS, ""),
        (f"{LEADING_WORDS}|{TRAILING_WORDS}", ""),
        (r"^[−▲△]", "-"),
        (r"^\((.*)\)$", r"-\1"),
        (r"^(.*\d)-$", r"-\1"),
    ):
        texts = texts.str.replace(pattern, replacement, regex=True)
    others = [sign for sign, cells in is_in.items() if sign != currency and cells.any()]
    for sign in others:
        texts = texts.mask(is_in[sign], sign + texts)
    return texts, [currency, *others]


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
    low = rest.min()
    high = rest.max()

    def is_code(value: float) -> bool:
        if value > 0:
            is_repeated = counts[numbers == value].sum() > 1
            return bool(value - high > high - low and (is_repeated or value > 990))
        if value > -99:  # -1 is often a real value
            return bool(len(rest) > 10 and low > (rest.median() - low) / 4 > 0)
        return bool(low >= 0 or low - value > high - low)

    return [float(value) for value in suspects if is_code(value)]
