"""A column of text -> numbers, dates or categories."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from ensemble_core.tables.dates import (
    CLOCK,
    DATE,
    DIGITS_ONLY,
    SERIAL,
    from_serials,
    possible_orders,
    timestamps,
)
from ensemble_core.tables.numbers import (
    CURRENCIES,
    LARGEST_NUMBER,
    NUMBER,
    SYMBOLS,
    are_race_times,
    minutes_of,
    missing_codes,
    without_trimmings,
)
from ensemble_core.tables.remarks import Remark
from ensemble_core.tables.units import SCALES, quantities

KINDS = ("number", "category", "date", "text")
MISSING = [
    *("", "na", "n/a", "n.a.", "nan", "null", "?", "-", "--", "–", "—", "―", ".", "...", "欠損"),
    *("#n/a", "#div/0!", "#value!", "#num!", "#ref!"),
]
CODE_NAMES = r"\b(id|no|nr|code|key|zip|zipcode|postcode|plz)$|番号|コード"
DATE_NAMES = r"\b(date|datetime|datum)\b|日付|日時|年月日"
AMOUNT = r"\D{0,3}[\d.,]+ ?\D{0,12}[23]?"
SURE_SHARE = 0.8  # of a column's cells, for it to count as numbers or dates


def plain(cell: str) -> str:
    """Without full-width forms and capitals."""
    return (cell if cell.isascii() else unicodedata.normalize("NFKC", cell).strip()).lower()


def is_named(name: str, pattern: str) -> bool:
    """Searches a column's name as plain words: `customerID` is "customer id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\x00-\x7f])(?=I[Dd]$)", " ", name)
    return bool(re.search(pattern, re.sub(r"[\W_]+", " ", plain(spaced)).strip()))


def is_value(cell: str) -> bool:
    """Whether one cell looks like a number, a date or a time."""
    text = plain(cell)
    bare = re.sub(rf"{SYMBOLS}|^[−▲△(]|[)-]$", "", text)
    is_number = any(re.fullmatch(pattern, bare) for pattern in NUMBER.values())
    return is_number or bool(re.fullmatch(f"{DATE}|{CLOCK}", text))


def is_mostly_unique(counts: np.ndarray) -> bool:
    """Whether most cells hold a value that no other holds, as a new row's then would too."""
    return bool(np.sum(counts == 1) > counts.sum() / 2)


def unless_same(new: pd.Series, old: pd.Series) -> pd.Series:
    """So that a column of plain numbers is held once."""
    return old if new.equals(old) else new


class Cells:
    """One column. The work is done once for each distinct spelling."""

    def __init__(self, cells: pd.Series, unit: str | None = None, currency: str = "") -> None:
        codes, spellings = pd.factorize(cells)
        self.codes = codes.astype(np.min_scalar_type(len(spellings)))  # to spare memory
        self.spellings = pd.Series(spellings, dtype="str")
        self.counts = np.bincount(self.codes)
        is_ascii = self.spellings.str.isascii().all()
        lowered = self.spellings.str.lower() if is_ascii else self.spellings.map(plain)
        self.plain = unless_same(lowered, self.spellings)
        self.is_filled = ~self.plain.isin(MISSING).to_numpy()
        self.is_date = self.spelt(DATE)
        self.is_time = self.spelt(r"-?\d+:[0-5]\d(?::[0-5]\d(?:\.\d+)?)? ?(?:am|pm)?")
        undated = self.plain.mask(self.is_date, "")
        trimmed, self.currencies = without_trimmings(undated, self.counts, currency)
        self.amounts = quantities(trimmed, self.counts, unit)
        self.bare = unless_same(self.amounts.bare, self.plain)
        self.fits = {m: self.bare.str.fullmatch(p).to_numpy() for m, p in NUMBER.items()}

    def date_texts(self) -> pd.Series:
        """For a column of dates. What cannot be one is blank."""
        texts = self.plain.where(self.is_date | self.spelt(DIGITS_ONLY))
        is_serial = self.spelt(SERIAL)
        return texts.fillna(from_serials(self.plain[is_serial])) if is_serial.any() else texts

    def spelt(self, pattern: str) -> np.ndarray:
        return np.asarray(self.plain.str.fullmatch(pattern))

    def count(self, chosen: np.ndarray) -> int:
        return int(self.counts[chosen & self.is_filled].sum())

    def is_mostly(self, chosen: np.ndarray) -> bool:
        rest = self.count(~chosen & (self.plain != "none").to_numpy())
        return self.count(chosen) >= max(SURE_SHARE * (self.count(chosen) + rest), 1)

    @cached_property
    def decimal_mark(self) -> str | None:
        """The mark that reads more of the cells, if one does."""
        point, comma = (self.count(self.fits[mark]) for mark in ".,")
        if point == comma or not self.is_mostly(self.fits["."] | self.fits[","]):
            return None
        return "." if point > comma else ","

    def likely_kind(self, name: str) -> str:
        is_number = self.fits["."] | self.fits[","]
        distinct = int(self.is_filled.sum())
        filled = self.count(self.is_filled)
        if self.is_mostly(self.is_date) or self.count(self.spelt(DIGITS_ONLY)) == filled > 1:
            return "date"
        if is_named(name, DATE_NAMES) and self.count(self.spelt(SERIAL)) == filled > 1:
            return "date"
        if self.is_mostly(self.is_time):
            return "number"
        if self.is_mostly(is_number):
            # Minutes are padded to 05. Only a long or a named number is a code, like a postcode.
            is_code = self.spelt(r"0\d{4,}" if not is_named(name, CODE_NAMES) else r"0\d+").any()
            is_scale = distinct <= 10 < filled / 2 and self.count(~is_number)  # 1, 2, 3, other
            if not is_code and not is_scale:
                return "number"
        is_long_list = distinct > 50 and is_mostly_unique(self.counts[self.is_filled])
        return "text" if is_long_list or distinct == filled > 10 else "category"

    @property
    def mixed_units(self) -> list[str]:
        """Those of amounts that cannot be converted, the usual one first. 1st and 2nd are none."""
        units = [self.amounts.unit, *self.amounts.strays]
        is_money = self.spelt(f".*(?:{SYMBOLS}).*") | self.fits["."] | self.fits[","]
        if len(self.currencies) > 1 and self.is_mostly(is_money):
            units = self.currencies
        if not 1 < len(units) <= 6 or not self.is_mostly(self.spelt(AMOUNT)):
            return []
        are_known = all(any(unit in each for each in (*SCALES, CURRENCIES)) for unit in units)
        return units if are_known or self.plain.str.extract(r"([\d.,]+)")[0].nunique() > 10 else []


@dataclass(frozen=True)
class Style:
    """How to read one column where its own cells leave it open."""

    mark: str  # the table's decimal mark
    is_sure_of_mark: bool
    date_order: str | None
    is_literal: bool  # no code counts as a blank, and no spellings merge


@dataclass
class Habits:
    """What a column's cells settled, so that a few more of them can be read in the same way."""

    place: int = 0  # in the file's rows
    mark: str = "."
    unit: str = ""
    currency: str = ""
    is_percent: bool = False  # a number without a % is one too
    is_time: bool = False
    is_race: bool = False
    missing_codes: tuple[float, ...] = ()
    date_order: str | None = None
    is_literal: bool = False
    unread: frozenset[str] = frozenset()


@dataclass
class Column:
    name: str
    kind: str
    habits: Habits = field(default_factory=Habits)
    values: pd.Series = field(init=False)
    remarks: list[Remark] = field(default_factory=list)

    def remark(self, code: str, **values: object) -> None:
        self.remarks.append(Remark(code, {"column": self.name, **values}))


def typed_column(name: str, cells: Cells, kind: str | None, style: Style) -> Column:
    column = Column(name, kind or cells.likely_kind(name))
    if column.kind == "number":
        distinct = as_numbers(cells, column, style)
    elif column.kind == "date":
        distinct = as_dates(cells, column, style.date_order)
    elif style.is_literal:
        column.habits.is_literal = True
        distinct = cells.spellings.where(cells.spellings != "")
    else:
        distinct = as_categories(cells, column)
    if kind is None and (units := cells.mixed_units):
        outcome = "blank" if column.kind == "number" else "label"
        column.remark(f"mixed_units.{outcome}", units=", ".join(filter(None, units)))
    column.values = distinct.take(cells.codes).reset_index(drop=True)
    return column


def remark_unread(cells: Cells, column: Column, distinct: pd.Series) -> None:
    if cells.count(unread := distinct.isna().to_numpy()):
        spellings = cells.spellings[unread & cells.is_filled]
        column.habits.unread = frozenset(spellings)
        column.remark("unread_cells", count=cells.count(unread), example=spellings.iloc[0])


def as_numbers(cells: Cells, column: Column, style: Style) -> pd.Series:
    habits = column.habits
    if cells.is_mostly(cells.is_time):
        habits.is_time = True
        habits.is_race = are_race_times(cells.plain)
        numbers = minutes_of(cells.plain, habits.is_race)
        at = cells.is_time.argmax()
        column.remark("times", example=cells.spellings[at], number=numbers[at])
    else:
        habits.mark = cells.decimal_mark or style.mark
        habits.unit = cells.amounts.unit
        habits.currency = cells.currencies[0]
        habits.is_percent = cells.is_mostly(cells.spelt(".*%.*"))
        has_mark = cells.bare.str.contains("[.,]").to_numpy() & cells.fits[style.mark]
        if not (style.is_sure_of_mark or cells.decimal_mark) and cells.count(has_mark):
            example = cells.spellings[has_mark].iloc[0]
            column.remark("decimal_assumed", example=example, mark=style.mark)
        numbers = written_numbers(cells, column, habits.mark)
    remark_unread(cells, column, numbers)
    habits.missing_codes = () if style.is_literal else tuple(missing_codes(numbers, cells.counts))
    for code in habits.missing_codes:
        column.remark("missing_code", number=code, count=cells.count((numbers == code).to_numpy()))
        numbers = numbers.mask(numbers == code)
    return numbers


def written_numbers(cells: Cells, column: Column, mark: str) -> pd.Series:
    digits = cells.bare.where(cells.fits[mark]).str.replace(rf"[^\d{mark}e+-]", "", regex=True)
    numbers = digits.str.replace(",", ".").astype(float)
    if cells.amounts.unit or cells.bare is not cells.plain:
        size = cells.amounts.whole + numbers.abs() * cells.amounts.factor
        converted = np.copysign(size, numbers).round(9)  # or 2.9 × 1,000 would miss 2,900 by a hair
        numbers = numbers.where(size == numbers.abs(), converted)
    has_percent = cells.plain.str.contains("%")
    # Among percentages, 12 is one that lacks its sign, and 0.12 is already a share.
    is_bare_percent = numbers[~has_percent].abs().max() > 1
    if is_bare_percent and (column.habits.is_percent or has_percent.any()):
        has_percent[:] = True
    numbers = numbers.mask(has_percent, numbers / 100)
    is_dressed = ((cells.plain != cells.bare) | cells.spelt(r"0\d+")) & cells.fits[mark]
    if (is_dressed := is_dressed & numbers.notna()).any():
        at = cells.plain.str.len().where(is_dressed).idxmax()  # a cap is longer than a unit
        column.remark("symbols", example=cells.spellings[at], number=numbers[at])
    return numbers.where(numbers.abs() < LARGEST_NUMBER)


def as_dates(cells: Cells, column: Column, asked: str | None) -> pd.Series:
    texts = cells.date_texts()
    orders = possible_orders(texts)
    example = cells.spellings[texts.str.match(r"\d\d?[-/.]").argmax()]
    if len(orders) > 1 and not asked:
        column.kind = "text"
        column.remark("date_order", example=example)
        return cells.spellings.where(cells.is_filled)
    column.habits.date_order = asked or next(iter(orders), None)
    dates = timestamps(texts, column.habits.date_order or "dmy")
    remark_unread(cells, column, dates)
    is_terse = cells.spelt(rf"\d\d?[-/.]\d\d?[-/.]\d\d?(?:\D.*)?|{SERIAL}") & dates.notna()
    if is_terse.any():
        at = is_terse.argmax()
        code = "serial_date" if cells.spelt(SERIAL)[at] else "short_year"
        column.remark(code, example=cells.spellings[at], date=f"{dates[at]:%Y-%m-%d}")
    return dates


def are_genotypes(texts: Iterable[str]) -> bool:
    """The plain forms of AA, Aa and aa."""
    return all(re.fullmatch(r"(?:([a-z])\1)+", text) for text in texts)


def as_categories(cells: Cells, column: Column) -> pd.Series:
    """Spellings that differ only in case or width become the commonest of them."""
    is_filled = cells.is_filled.copy()
    if cells.spelt(r"\++|±").any():
        is_filled |= cells.spelt("-+")
    if (
        cells.is_filled.sum() > 1
        and cells.spellings[cells.is_filled].str.fullmatch("[A-Z]{2}").all()
    ):
        is_filled |= (cells.spellings == "NA").to_numpy()  # North America, or Namibia
    if (marks := ~is_filled & (cells.spellings != "").to_numpy()).any():
        count = int(cells.counts[marks].sum())
        column.remark("blank_marks", example=cells.spellings[marks].iloc[0], count=count)
    spellings = cells.spellings.where(is_filled)
    # In genotypes, or where nothing else differs, case is the meaning.
    if column.kind == "text" or are_genotypes(cells.plain[is_filled]) or cells.plain.nunique() == 1:
        return spellings
    by_count = np.argsort(-cells.counts, kind="stable")
    usual = spellings[by_count].groupby(cells.plain[by_count]).transform("first").sort_index()
    if (differs := (usual != spellings).to_numpy() & is_filled).any():
        at = differs.argmax()
        column.remark("merged_spellings", example=spellings[at], usual=usual[at])
    return usual
