"""A file's bytes -> a typed table, with a remark for everything that was changed on the way."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ensemble_core.arrays import Ints
from ensemble_core.tables.grid import Grid, read_grid
from ensemble_core.tables.layout import (
    Body,
    Numbered,
    column_names,
    header_of,
    is_only_header,
    rows_above_data,
    stray_rows,
    total_rows,
)
from ensemble_core.tables.limits import check_size
from ensemble_core.tables.packed import PackedRows
from ensemble_core.tables.remarks import Remark, TableError
from ensemble_core.tables.values import Cells, Column, Habits, Style, typed_column


@dataclass(frozen=True)
class Reading:
    """Corrections. None leaves a choice to the reader. Rows are numbered as in the file, from 1."""

    encoding: str | None = None
    sheet: str | None = None
    header_row: int | None = None  # 0 for no header
    left_out: tuple[int, ...] | None = None  # in place of those that the reader would leave out
    decimal_mark: str | None = None
    kinds: tuple[tuple[str, str], ...] = ()  # (column name, kind)
    date_order: str | None = None  # "dmy", "mdy" or "ymd"
    literal: tuple[str, ...] = ()  # columns in which no code is a blank, and no spellings merge
    is_japanese: bool = False  # a short Japanese text can pass for Western, so do not try that


@dataclass(frozen=True)
class Table:
    frame: pd.DataFrame  # float, datetime or str columns; a missing value is NaN or NaT
    kinds: dict[str, str]  # "number", "category", "date" or "text"
    remarks: list[Remark]
    row_numbers: Ints
    header_rows: list[int]
    left_out: list[int]
    encoding: str | None  # None for a workbook
    sheet: str | None
    sheets: tuple[str, ...]
    habits: dict[str, Habits]


def read_table(data: bytes, filename: str, reading: Reading | None = None) -> Table:
    """Read a text table or a workbook. Raises TableError, and nothing else."""
    reading = reading or Reading()
    grid = read_grid(data, filename, reading.encoding, reading.sheet, reading.is_japanese)
    body = Body(grid.rows)
    if reading.header_row is None:
        above = rows_above_data(grid.rows, body)
        header = header_of(above, body)
    else:
        above = grid.rows.where(reading.header_row.__ge__)
        header = {n: cells for n, cells in above.items() if n == reading.header_row}
    rows = grid.rows.where(lambda number: number not in above)
    if not rows or (reading.header_row is None and is_only_header(grid.rows, body)):
        raise TableError("no_rows")

    if reading.left_out is None:
        reasons = stray_rows(rows, header, body)
    else:
        reasons = {number: "chosen" for number in reading.left_out if number in rows}
    kept = rows.where(lambda number: number not in reasons)
    columns, remarks = typed_columns(kept, header, grid, reading)
    if totals := total_rows(kept, frame_of([c for c in columns if c.kind == "number"], len(kept))):
        if reading.left_out is None:
            reasons |= dict.fromkeys(totals, "total")
            kept = kept.where(lambda number: number not in totals)
            columns, remarks = typed_columns(kept, header, grid, reading)
        else:
            remarks.append(row_remark("total_kept", totals, grid))

    reasons = {number: "title" for number in above if number not in header} | reasons
    for reason in dict.fromkeys(reasons.values()):
        remarks.append(row_remark(reason, [n for n in reasons if reasons[n] == reason], grid))
    return Table(
        frame=frame_of(columns, len(kept)),
        kinds={column.name: column.kind for column in columns},
        remarks=remarks + [remark for column in columns for remark in column.remarks],
        row_numbers=fresh_numbers(kept),
        header_rows=list(header),
        left_out=sorted(number for number in reasons if number in rows),
        encoding=grid.encoding,
        sheet=grid.sheet,
        sheets=grid.sheets,
        habits={column.name: column.habits for column in columns},
    )


def frame_of(columns: list[Column], n_rows: int) -> pd.DataFrame:
    return pd.DataFrame({c.name: c.values for c in columns}, range(n_rows), copy=False)


def fresh_numbers(numbers: Iterable[int]) -> Ints:
    """The integers themselves lie among the cells' strings, and would pin all their memory."""
    return np.fromiter(numbers, int)


def row_remark(reason: str, numbers: list[int], grid: Grid) -> Remark:
    example = " ".join(filter(None, grid.rows[numbers[0]]))[:40]
    listed = ", ".join(map(str, sorted(numbers)[:10])) + " …" * (len(numbers) > 10)
    return Remark(f"rows.{reason}", {"rows": listed, "example": example})


def typed_columns(
    rows: PackedRows, header: Numbered, grid: Grid, reading: Reading
) -> tuple[list[Column], list[Remark]]:
    if not rows:
        raise TableError("no_rows")
    width = max([*rows.lengths(), *map(len, header.values())])
    texts = rows.columns(width)
    names = column_names(header, width)
    if [len(cells) for cells in header.values()] == [width - 1] and texts(width - 1).any():
        if not texts(0).is_unique:
            raise TableError("short_header", names=width - 1, cells=width)
        names = ["", *names[:-1]]  # R writes no name over its row labels
    places = [at for at in range(width) if names[at] or texts(at).any()]
    if len(places) < 2:
        raise TableError("one_column")
    check_size(len(rows), len(places))  # before the slow work of typing each column
    given = [names[at] for at in places]
    names = distinct_names([name or f"column_{at}" for at, name in enumerate(given, start=1)])
    remarks = [] if header else [Remark("no_header", {})]
    if header and (renamed := [new for old, new in zip(given, names, strict=True) if old != new]):
        remarks.append(Remark("renamed", {"count": len(renamed), "example": renamed[0]}))

    cells = [Cells(texts(at)) for at in places]
    del texts
    marks = Counter(filter(None, (each.decimal_mark for each in cells)))
    usual_mark = "," if grid.separator == ";" else "."
    mark = reading.decimal_mark or max(marks, key=marks.__getitem__, default=usual_mark)
    is_sure = bool(reading.decimal_mark) or len(marks) == 1
    kinds = dict(reading.kinds)
    columns = []
    for name, each, place in zip(names, cells, places, strict=True):
        style = Style(mark, is_sure, reading.date_order, name in reading.literal)
        columns.append(typed_column(name, each, kinds.get(name), style))
        columns[-1].habits.place = place
    return columns, remarks


def distinct_names(names: list[str]) -> list[str]:
    taken = set(names)
    distinct = []
    for at, name in enumerate(names):
        if name in names[:at]:
            name = next(f"{name} ({n})" for n in range(2, 9999) if f"{name} ({n})" not in taken)
            taken.add(name)
        distinct.append(name)
    return distinct
