"""One sheet of an XLSX, XLS or ODS workbook, as rows of text."""

import io
import re
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

from ensemble_core.tables.extents import Extent, Merge, sheet_extents
from ensemble_core.tables.limits import SPARE_ROWS, check_cells, check_size
from ensemble_core.tables.remarks import TableError


class Sheet(NamedTuple):
    name: str
    rows: Iterator[list[str]]
    choices: tuple[str, ...]  # every sheet that holds anything


def read_sheet(data: bytes, wanted: str | None) -> Sheet:
    try:
        return chosen_sheet(data, wanted)
    except (TableError, KeyboardInterrupt):
        raise
    except PasswordError as error:
        raise TableError("locked_workbook") from error
    except BaseException as error:  # a panic in calamine's Rust is not an Exception
        raise TableError("broken_workbook") from error


def chosen_sheet(data: bytes, wanted: str | None) -> Sheet:
    """The one that is wanted, or else the fullest that is visible."""
    extents = sheet_extents(data)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for name in set(book.sheet_names) - set(extents):
        opened = book.get_sheet_by_name(name, load_merged_cells=False)
        extents[name] = Extent(filled=opened.height * opened.width)
    names = tuple(name for name in book.sheet_names if extents[name].filled)
    if not names:
        raise TableError("empty")
    visible = {s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible}
    name = max(names, key=lambda name: (name == wanted, name in visible, extents[name].filled))

    extent = extents[name]
    check_size(extent.rows - SPARE_ROWS, extent.columns)
    sheet = book.get_sheet_by_name(name, load_merged_cells=extent.merges is None)
    values = sheet.to_python(skip_empty_area=False)
    fill_down(values, sheet.merged_cell_ranges if extent.merges is None else extent.merges)
    return Sheet(name, ([cell_text(value) for value in row] for row in values), names)


def fill_down(values: list[list[Any]], merges: list[Merge]) -> None:
    """A cell that is merged over several rows speaks for each of them that holds anything."""
    check_cells(sum(last - first for (first, _), (last, _) in merges))
    is_filled = [any(value != "" for value in row) for row in values] if merges else []
    for (first, column), (last, _) in merges:
        for row in range(first + 1, min(last + 1, len(values))):
            if is_filled[row] and column < len(values[row]):
                values[row][column] = values[first][column]


def cell_text(value: Any) -> str:
    if isinstance(value, float):
        # With a fourth decimal, 1.234 cannot be mistaken for a thousand and more.
        text = repr(value).removesuffix(".0")
        return f"{text}0" if re.fullmatch(r"-?\d{1,3}\.\d{3}", text) else text
    if isinstance(value, timedelta):
        minutes, seconds = divmod(abs(value.total_seconds()), 60)
        sign = "-" * (value < timedelta(0))
        return f"{sign}{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(
            ".000"
        )
    return str(value)
