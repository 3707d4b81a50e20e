"""Bytes -> a grid of text cells, the same for text files and workbooks."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

import chardet

from ensemble_core.tables.extents import XLS_START, ZIP_START
from ensemble_core.tables.limits import MEGABYTE, MOST_BYTES, MOST_COLUMNS, SPARE_ROWS, check_size
from ensemble_core.tables.packed import PackedRows, packed
from ensemble_core.tables.remarks import TableError
from ensemble_core.tables.sheets import read_sheet

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
SEPARATORS = "\t;,|"  # a tie goes to the earlier, since commas also turn up inside numbers
MOST_SEPARATORS = 200_000  # in a line


@dataclass(frozen=True)
class Grid:
    """The rows that hold anything, by their number in the file, counted from 1."""

    rows: PackedRows
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


def read_grid(
    data: bytes, filename: str, encoding: str | None, sheet: str | None, is_japanese: bool
) -> Grid:
    if len(data) > MOST_BYTES:
        raise TableError("too_large", most=MOST_BYTES // MEGABYTE)
    if data.startswith((ZIP_START, XLS_START)):  # the content decides, because names lie
        found = read_sheet(data, sheet)
        grid = Grid(filled_rows(found.rows), sheet=found.name, sheets=found.choices)
    elif encoding := encoding or likely_encoding(data, is_japanese):
        grid = text_grid(data, encoding)
    else:
        is_named_workbook = filename.lower().endswith((".xlsx", ".xls", ".ods"))
        raise TableError("broken_workbook" if is_named_workbook else "not_text")
    if not grid.rows:
        raise TableError("empty")
    return grid


def likely_encoding(data: bytes, is_japanese: bool) -> str | None:
    """None for bytes that are not text."""
    return chardet.detect(
        data,
        include_encodings=[*UNICODE, "cp932", *["cp1252"] * (not is_japanese)],
        no_match_encoding="cp932",  # with very few Japanese letters, no candidate wins
        max_bytes=MOST_BYTES,
        compat_names=False,
    )["encoding"]


def text_grid(data: bytes, encoding: str, separator: str | None = None) -> Grid:
    try:
        text = data.decode(encoding).removeprefix("\ufeff").rstrip("\x1a")
    except (UnicodeError, LookupError) as error:
        raise TableError("wrong_encoding", encoding=encoding) from error
    text, n_controls = re.subn(r"[\x00-\x08]", "", text)  # a database's export may hold a few
    if n_controls > 1 + len(text) // 100:
        raise TableError("not_text")
    separator = separator or likely_separator(text[:100_000])
    return Grid(filled_rows(records(text, separator)), encoding, separator)


def likely_separator(text: str) -> str:
    scores = {separator: regularity(text, separator) for separator in SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    # Spaces stand inside cells too, so they must do far better, unless the commas are decimal.
    has_rival = best != "," or re.search(r"\D,|,\D|,\d+,", text)
    return " " if regularity(text, " ") > (2 if has_rival else 1) * scores[best] else best


def split_lines(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)

    def checked(line: str) -> str:
        """Before it is split, which could fill the memory. Empty cells may follow the table's."""
        if line.count(separator) > MOST_SEPARATORS:
            raise TableError("too_many_columns", most=MOST_COLUMNS)
        return line

    return csv.reader(map(checked, lines), delimiter=separator, skipinitialspace=True)


def regularity(text: str, separator: str) -> int:
    """High when this separator splits many lines, and into equally many cells."""
    lines = islice(split_lines(io.StringIO(text, newline=None), separator), 300)
    widths = Counter(len(cells) for cells in lines if len(cells) > 1)
    return widths.total() + max(widths.values(), default=0)


def records(text: str, separator: str) -> Iterator[list[str]]:
    # A quote that is never closed would swallow the rest of the file, and this last line with it.
    end = "\x01"
    number = 0
    try:
        # StringIO would hold four bytes for each letter.
        lines = chain(io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8"), [end])
        for number, cells in enumerate(split_lines(lines, separator), start=1):
            if cells == [end]:
                return
            if cells and cells[-1].endswith(end):
                raise TableError("open_quote", row=number)
            yield cells
    except csv.Error as error:
        raise TableError("open_quote", row=number + 1) from error


def filled_rows(rows: Iterable[list[str]]) -> PackedRows:
    kept = {}
    width = 0
    for number, cells in enumerate(rows, start=1):
        if len(cells) > MOST_COLUMNS:
            check_size(1, MOST_COLUMNS + any(cell.strip() for cell in cells[MOST_COLUMNS:]))
        if any(cells := [cell.strip() for cell in cells[:MOST_COLUMNS]]):
            kept[number] = packed(cells)
            width = max(width, len(cells))
            check_size(len(kept) - SPARE_ROWS, width)
    return PackedRows(kept)
