"""Numbers with units, such as 2.9K, 1.2km and 1時間35分, brought to one unit for their column."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd


def scale(sizes: Mapping[str, float]) -> dict[str, float]:
    return {name: size for names, size in sizes.items() for name in names.split("|")}


# Units that can be converted into each other, with their sizes. Cells come here in lower case.
MULTIPLIERS = scale({"": 1, "千": 1e3, "万": 1e4, "百万": 1e6, "千万": 1e7, "億": 1e8, "兆": 1e12})
COUNTS = MULTIPLIERS | scale({"k|thousand": 1e3, "m|mn|million": 1e6, "b|bn|billion": 1e9})
LENGTHS = {"mm": 0.001, "cm|センチ": 0.01, "m|メートル": 1, "km|キロメートル": 1000}
MASSES = {"mg": 0.001, "g|グラム": 1, "kg|キログラム": 1000, "t|トン": 1e6}
SHORT_TIMES = {"ms": 0.001, "s|sec|secs|second|seconds|秒": 1, "m|min|mins|minute|minutes|分": 60}
HOURS = {"h|hr|hrs|hour|hours|時間": 3600, "d|day|days|日": 86_400, "w|week|weeks|週|週間": 604_800}
SCALES = (
    COUNTS,
    scale(LENGTHS | {"in": 0.0254, "ft": 0.3048, "mi|mile|miles": 1609.344}),
    scale(MASSES | {"oz": 28.349523125, "lb|lbs": 453.59237}),
    scale(SHORT_TIMES | HOURS),
    scale({"m|mo|month|months|ヶ月|か月|カ月|ヵ月|ケ月": 1, "y|yr|yrs|year|years|年|歳": 12}),
    scale({"cm2": 1e-4, "m2|平米": 1, "ha": 1e4, "km2": 1e6, "坪": 400 / 121}),
    scale({"ml|cc": 1, "cl": 10, "dl": 100, "l": 1000}),
    scale({"b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12}),
    scale({"w": 1, "kw": 1e3, "mw": 1e6}),
)
UNIT = r"[^\d\s.,:'’()/+-][^\d\s]{0,11}"
ONE_TERM = re.compile(rf"([+-]?[\d.,'’ ]*\d)\s*({UNIT}[23]?)")
TERM = re.compile(rf"([+-]?\d[\d.,]*)\s*({UNIT})?\s*")


class Quantities(NamedTuple):
    """A spelling's value, in `unit`, is its `whole` part plus its `bare` number times `factor`."""

    bare: pd.Series  # a spelling that cannot be converted keeps its unit, and so is no number
    factor: pd.Series | float
    whole: pd.Series | float  # of the terms before the last, such as the hour in 1時間35分
    unit: str
    strays: list[str]  # the units that cannot be converted


def terms_of(text: str) -> list[tuple[str, str]]:
    """Each number in a cell, with its unit. Empty if the cell is anything else."""
    if single := ONE_TERM.fullmatch(text):
        return [(single[1], single[2])]
    terms = TERM.findall(text)
    is_whole = all(re.fullmatch(r"[+-]?[\d,]+", number) and unit for number, unit in terms[:-1])
    return terms if len(terms) > 1 and is_whole and not TERM.sub("", text) else []


def scales_with(unit: str) -> Iterator[Mapping[str, float]]:
    yield from (each for each in SCALES if unit in each)
    counted = unit.lstrip("".join(MULTIPLIERS))  # such as 人, in 3万人 and 8000人
    multiples = {multiplier + counted: size for multiplier, size in MULTIPLIERS.items()}
    yield multiples if unit in multiples else {unit: 1}


def quantities(texts: pd.Series, counts: np.ndarray, unit: str | None) -> Quantities:
    """In `unit`, or for None in the smallest unit that the column uses."""
    has_digit = texts.str.contains(r"\d")
    has_word = texts.str.contains(r"[^\d\s.,'’+-]")
    is_worded = has_digit & has_word & ~texts.str.fullmatch(r"[+-]?[\d.,]+e[+-]?\d+")
    cells = {at: terms for at, text in texts[is_worded].items() if (terms := terms_of(text))}
    if not cells:
        return Quantities(texts, 1 / MULTIPLIERS.get(unit or "", 1), 0.0, unit or "", [])
    used: Counter[str] = Counter()
    for at, terms in cells.items():
        used.update({name: int(counts[at]) for _, name in terms})
    is_plain = has_digit & ~is_worded
    is_open = unit is None and set(used) in ({"m"}, {"b"})
    has_millions = is_open and is_far_larger(texts[is_plain], texts[list(cells)])
    unit, sizes = conversion(used, unit, bool(is_plain.any()), has_millions)

    bare = texts.to_numpy(object)
    factor = np.ones(len(texts))
    whole = np.zeros(len(texts))
    factor[is_plain] = sizes.get("", np.nan)
    for at, (*earlier, (number, last)) in cells.items():
        if last in sizes and all(name in sizes for _, name in earlier):
            sign = "-" if earlier and earlier[0][0].startswith("-") else ""
            bare[at] = sign + number
            factor[at] = sizes[last]
            whole[at] = sum(abs(float(n.replace(",", ""))) * sizes[name] for n, name in earlier)
    strays = [name for name, _ in used.most_common() if name not in sizes]
    return Quantities(
        bare=pd.Series(bare, texts.index, dtype="str"),
        factor=pd.Series(factor, texts.index),
        whole=pd.Series(whole, texts.index),
        unit=unit,
        strays=strays,
    )


def conversion(
    used: Counter[str], unit: str | None, has_plain: bool, has_millions: bool
) -> tuple[str, dict[str, float]]:
    """The column's unit, and the size in it of each unit that can be converted."""
    usual = used.most_common(1)[0][0] if unit is None else unit
    best = max(scales_with(usual), key=lambda each: sum(used[name] for name in each))
    present = [name for name in used if name in best]
    if (
        set(present) <= {usual}
        and (usual not in COUNTS or usual in ("m", "b"))
        and not has_millions
    ):
        return usual, {usual: 1.0, "": 1.0}  # 7 beside 7時間 is in hours too
    plain = {} if unit is None else {"": 1.0}  # in a second file, it is in the first one's unit
    if unit is None:
        is_count = best is COUNTS and (has_plain or "k" in present)
        unit = "" if is_count else min(present, key=best.__getitem__)
    return unit, plain | {name: size / best[unit] for name, size in best.items()}


def is_far_larger(plain: pd.Series, worded: pd.Series) -> bool:
    """Beside 850,000, 1.2m is in millions. Beside 30, 45m is in metres or minutes."""

    def digits(texts: pd.Series) -> float:
        return float(texts.str.replace(r"[.,]\d\d?(\D|$).*|\D", "", regex=True).str.len().median())

    return len(plain) > 0 and digits(plain) >= digits(worded) + 3
