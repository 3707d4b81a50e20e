"""Bytes -> a grid of text cells, the same for CSV, TSV and XLSX."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any

from charset_normalizer import from_bytes
from python_calamine import CalamineWorkbook

from ensemble_core.tables.remarks import TableError

MEGABYTE = 2**20
MOST_BYTES = 20 * MEGABYTE
MOST_UNPACKED_BYTES = 200 * MEGABYTE
MOST_ROWS = 200_000
MOST_COLUMNS = 1_000
MOST_CELLS = 12_000_000  # rows × columns; a full 20 MB of one-digit cells stays below it
SPARE_ROWS = 100  # for titles, headers and footnotes
ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252"]
SEPARATORS = "\t;,|"  # a tie goes to the earlier, since commas also turn up inside numbers


@dataclass(frozen=True)
class Grid:
    """The rows that hold anything, by their number in the file, counted from 1."""

    rows: dict[int, list[str]]
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


def read_grid(data: bytes, filename: str, encoding: str | None, sheet: str | None) -> Grid:
    if len(data) > MOST_BYTES:
        raise TableError("too_large", most=MOST_BYTES // MEGABYTE)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise TableError("old_workbook")
    # The content decides, because names lie.
    grid = workbook_grid(data, sheet) if data.startswith(b"PK\x03\x04") else None
    grid = grid or text_grid(data, encoding, filename.lower().endswith(".xlsx"))
    if not grid.rows:
        raise TableError("empty")
    return grid


def text_grid(data: bytes, encoding: str | None, is_named_xlsx: bool) -> Grid:
    matches = from_bytes(data, cp_isolation=[encoding] if encoding else ENCODINGS, threshold=1.0)
    # They come best first, but bytes that are valid UTF-8 are hardly ever so by chance.
    best = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if best is None and encoding:
        raise TableError("wrong_encoding", encoding=encoding)
    text = str(best).removeprefix("\ufeff").rstrip("\x1a")
    if best is None or re.search(r"[\x00-\x08]", text):
        raise TableError("broken_workbook" if is_named_xlsx else "not_text")
    separator = max(SEPARATORS, key=lambda separator: regularity(text[:100_000], separator))
    return Grid(filled_rows(records(text, separator)), best.encoding, separator)


def split_lines(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def regularity(text: str, separator: str) -> int:
    """High when this separator splits many lines, and into equally many cells."""
    lines = islice(split_lines(io.StringIO(text, newline=None), separator), 300)
    widths = Counter(len(cells) for cells in lines if len(cells) > 1)
    return widths.total() + max(widths.values(), default=0)


def records(text: str, separator: str) -> Iterator[list[str]]:
    # A quote that is never closed would swallow the rest of the file, and this last line with it.
    end, number = "\x01", 0
    try:
        lines = chain(io.StringIO(text, newline=None), [end])
        for number, cells in enumerate(split_lines(lines, separator), start=1):
            if cells == [end]:
                return
            if cells and cells[-1].endswith(end):
                raise TableError("open_quote", row=number)
            yield cells
    except csv.Error as error:
        raise TableError("open_quote", row=number + 1) from error


def filled_rows(rows: Iterable[list[str]]) -> dict[int, list[str]]:
    kept, width = {}, 0
    for number, cells in enumerate(rows, start=1):
        if len(cells) > MOST_COLUMNS:
            check_size(1, MOST_COLUMNS + any(cell.strip() for cell in cells[MOST_COLUMNS:]))
        if any(cells := [cell.strip() for cell in cells[:MOST_COLUMNS]]):
            kept[number], width = cells, max(width, len(cells))
            check_size(len(kept) - SPARE_ROWS, width)
    return kept


def check_size(n_rows: int, n_columns: int) -> None:
    if n_rows > MOST_ROWS:
        raise TableError("too_many_rows", most=MOST_ROWS)
    if n_columns > MOST_COLUMNS:
        raise TableError("too_many_columns", most=MOST_COLUMNS)
    if n_rows * n_columns > MOST_CELLS:
        raise TableError("too_many_cells", most=MOST_CELLS)


def workbook_grid(data: bytes, sheet: str | None) -> Grid:
    """The named sheet, or else the largest."""
    try:
        check_workbook(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        areas, sheet_named = {}, partial(book.get_sheet_by_name, load_merged_cells=False)
        for name in book.sheet_names:
            found = sheet_named(name)
            areas[name] = found.height * found.width
        sheet = sheet if sheet in areas else max(areas, key=areas.__getitem__)
        values = sheet_named(str(sheet)).to_python(skip_empty_area=False)
    except (TableError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a panic in calamine's Rust is not an Exception
        raise TableError("broken_workbook") from error
    rows = filled_rows([cell_text(value) for value in row] for row in values)
    return Grid(rows, sheet=sheet, sheets=tuple(name for name in areas if areas[name]))


def check_workbook(data: bytes) -> None:
    """Refuse before calamine does its work: it allocates the whole rectangle around the cells."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        archive.getinfo("xl/workbook.xml")
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise TableError("unpacks_too_large", most=MOST_UNPACKED_BYTES // MEGABYTE)
        for part in archive.infolist():
            xml = archive.read(part)  # this also fails on a part that is larger than it claims
            if b"sheetData" in xml:
                check_size(*sheet_extent(xml))


def sheet_extent(xml: bytes) -> tuple[int, int]:
    """How far the cells with content reach. Cells that only carry a style close themselves."""
    last_row, widest = 0, 0
    # Only a reference beyond column Z or row 99,999 can make a sheet too large.
    far = rb"""\sr=["']([A-Z]{2,}|[A-Z](?=\d{6}))(\d+)["'][^<>]*(?<!/)>"""
    for letters, digits in (match.groups() for match in re.finditer(far, xml)):
        column = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
        last_row, widest = max(last_row, int(digits)), max(widest, column)
        if last_row > MOST_ROWS + SPARE_ROWS or widest > MOST_COLUMNS:
            break
    return last_row - SPARE_ROWS, widest


def cell_text(value: Any) -> str:
    if isinstance(value, float):
        # With a fourth decimal, 1.234 cannot be mistaken for a thousand and more.
        text = repr(value).removesuffix(".0")
        return f"{text}0" if re.fullmatch(r"-?\d{1,3}\.\d{3}", text) else text
    return str(value)
