"""A column of text -> numbers, dates or categories."""

import re
import unicodedata
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ensemble_core.tables.remarks import Remark

KINDS = ("number", "category", "date", "text")
MISSING = [
    *("", "na", "n/a", "n.a.", "nan", "null", "?", "-", "--", "–", "—", "―", ".", "...", "欠損"),
    *("#n/a", "#div/0!", "#value!", "#num!", "#ref!"),
]
# By decimal mark. The other mark may group digits, in threes or in the Indian way.
NUMBER = {
    mark: rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:{group}\d{{2,3}})*{group}\d{{3}}|\d+)(?:[{mark}]\d*)?"
    rf"|[{mark}]\d+)(?:e[+-]?\d+)?"
    for mark, group in ((".", "[, '’]"), (",", "[. '’]"))
}
SYMBOLS = r"\s*[¥\\$€£円%]\s*"
TIME = r"(?:[ t]+\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:am|pm|z|[+-]\d\d:?\d\d)?)?"
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
YEAR_LAST = r"(\d{1,2})[-/.](\d{1,2})[-/.](?:\d{4}|\d\d)"
DATE = (
    rf"(?:\d{{4}}[-/.年]\d{{1,2}}[-/.月]\d{{1,2}}日?|\d{{1,2}}[-/.]\d{{1,2}}[-/.](?:\d{{4}}|\d\d)"
    rf"|\d{{1,2}}[- ]{MONTH}[- ]\d{{2,4}}|{MONTH} \d{{1,2}},? \d{{4}}){TIME}"
)
LARGEST_NUMBER = 1e30  # trees work in float32
SURE_SHARE = 0.8  # of a column's cells, for it to count as numbers or dates


def plain(cell: str) -> str:
    """Without full-width forms and capitals."""
    return (cell if cell.isascii() else unicodedata.normalize("NFKC", cell).strip()).lower()


def is_value(cell: str) -> bool:
    """Whether one cell looks like a number or a date."""
    bare = re.sub(rf"{SYMBOLS}|^[−▲△(]|[)-]$", "", plain(cell))
    return any(re.fullmatch(pattern, bare) for pattern in (*NUMBER.values(), DATE))


class Cells:
    """One column. The work is done once for each distinct spelling."""

    def __init__(self, cells: pd.Series) -> None:
        self.codes, spellings = pd.factorize(cells)
        self.spellings = pd.Series(spellings, dtype="str")
        self.counts = np.bincount(self.codes)
        is_ascii = self.spellings.str.isascii().all()
        self.plain = self.spellings.str.lower() if is_ascii else self.spellings.map(plain)
        self.is_filled = ~self.plain.isin(MISSING).to_numpy()
        self.bare = (
            self.plain.str.replace(SYMBOLS, "", regex=True)
            .str.replace(r"^[−▲△]", "-", regex=True)
            .str.replace(r"^\((.*)\)$", r"-\1", regex=True)
            .str.replace(r"^(.*\d)-$", r"-\1", regex=True)
        )
        self.fits = {m: self.bare.str.fullmatch(p).to_numpy() for m, p in NUMBER.items()}

    def count(self, chosen: np.ndarray) -> int:
        return int(self.counts[chosen & self.is_filled].sum())

    def is_mostly(self, chosen: np.ndarray) -> bool:
        rest = self.count(~chosen & (self.plain != "none").to_numpy())
        return self.count(chosen) >= max(SURE_SHARE * (self.count(chosen) + rest), 1)

    @property
    def decimal_mark(self) -> str | None:
        """The mark that reads more of the cells, if one does."""
        point, comma = (self.count(self.fits[mark]) for mark in ".,")
        if point == comma or not self.is_mostly(self.fits["."] | self.fits[","]):
            return None
        return "." if point > comma else ","

    def likely_kind(self) -> str:
        is_number, distinct = self.fits["."] | self.fits[","], int(self.is_filled.sum())
        if self.is_mostly(is_number):
            is_code = self.plain.str.fullmatch(r"0\d+").any()  # such as 01, or a postcode
            is_scale = distinct <= 10 < self.count(self.is_filled) / 2 and self.count(~is_number)
            if not is_code and not is_scale:  # a scale such as 0, 1, 2, 3+
                return "number"
        elif self.is_mostly(self.plain.str.fullmatch(DATE).to_numpy()):
            return "date"
        filled = self.count(self.is_filled)
        return "text" if distinct > max(filled / 2, 50) or distinct == filled > 10 else "category"


@dataclass
class Column:
    name: str
    kind: str
    values: pd.Series = field(init=False)
    remarks: list[Remark] = field(default_factory=list)

    def remark(self, code: str, **values: object) -> None:
        self.remarks.append(Remark(code, {"column": self.name, **values}))


def typed_column(name: str, cells: Cells, kind: str | None, mark: str, is_sure: bool) -> Column:
    """`mark` is the table's decimal mark, for a column that would read either way."""
    column = Column(name, kind or cells.likely_kind())
    if column.kind == "number":
        distinct = as_numbers(cells, column, mark, is_sure)
    elif column.kind == "date":
        distinct = as_dates(cells, column)
    else:
        distinct = as_categories(cells, column) if column.kind == "category" else cells.spellings
    distinct = distinct.where(cells.is_filled)
    if cells.count(unread := distinct.isna().to_numpy()):
        example = cells.spellings[unread & cells.is_filled].iloc[0]
        column.remark("unread_cells", count=cells.count(unread), example=example)
    column.values = distinct.take(cells.codes).reset_index(drop=True)
    return column


def as_numbers(cells: Cells, column: Column, mark: str, is_sure: bool) -> pd.Series:
    has_mark = cells.bare.str.contains("[.,]").to_numpy() & cells.fits[mark]
    if not (is_sure or cells.decimal_mark) and cells.count(has_mark):
        column.remark("decimal_assumed", example=cells.spellings[has_mark].iloc[0], mark=mark)
    mark = cells.decimal_mark or mark
    digits = cells.bare.where(cells.fits[mark]).str.replace(rf"[^\d{mark}e+-]", "", regex=True)
    numbers = digits.str.replace(",", ".").astype(float)
    has_symbol = cells.plain.str.contains(SYMBOLS).to_numpy() & cells.fits[mark]
    numbers = numbers.mask(cells.plain.str.contains("%"), numbers / 100)
    if has_symbol.any():
        at = has_symbol.argmax()
        column.remark("symbols", example=cells.spellings[at], number=numbers[at])
    return numbers.where(numbers.abs() < LARGEST_NUMBER)


def as_dates(cells: Cells, column: Column) -> pd.Series:
    texts = cells.plain.where(cells.plain.str.fullmatch(DATE))
    first, second = texts.str.extract(f"^{YEAR_LAST}").astype(float).T.to_numpy()
    is_day_first = bool((first > 12).any())
    if not is_day_first and not (second > 12).any() and (abs(first - second) > 0).any():
        column.kind = "text"
        column.remark("date_order", example=cells.spellings[abs(first - second) > 0].iloc[0])
        return cells.spellings
    texts = texts.str.replace("[年月]", "-", regex=True).str.replace("日", "").str.upper()
    dates = pd.to_datetime(texts, format="mixed", dayfirst=is_day_first, errors="coerce", utc=True)
    return dates.dt.tz_localize(None)


def as_categories(cells: Cells, column: Column) -> pd.Series:
    """Spellings that differ only in case or width become the commonest of them."""
    by_count = np.argsort(-cells.counts, kind="stable")
    usual = cells.spellings[by_count].groupby(cells.plain[by_count]).transform("first").sort_index()
    if cells.count(differs := (usual != cells.spellings).to_numpy()):
        at = (differs & cells.is_filled).argmax()
        column.remark("merged_spellings", example=cells.spellings[at], usual=usual[at])
    return usual
