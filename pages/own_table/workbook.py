"""Tables -> XLSX and CSV files in which text is always text."""

import io
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pandas as pd
import xlsxwriter

# A spreadsheet runs a CSV's cell that begins like this, unless it is a lone sign or a number.
FORMULA = r"(?s)[=+\-@\t\r＝＋－＠].+"
SIGNED_NUMBER = r"[+-][\d.]+"


def workbook(
    sheets: Mapping[str, Mapping[str, Sequence[Any]]],
    report: Callable[[float], Any] = lambda done: None,
) -> bytes:
    """A sheet for each table that has columns."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for title, columns in sheets.items():
            if not columns:
                continue
            sheet = book.add_worksheet(title)
            for column, (name, values) in enumerate(columns.items()):
                report(column / len(columns))
                for row, value in enumerate([name, *values]):
                    if isinstance(value, str):
                        sheet.write_string(row, column, value)
                    elif math.isfinite(value):
                        sheet.write_number(row, column, value)
            sheet.autofit()
            sheet.freeze_panes(1, 0)
    return file.getvalue()


def csv_file(table: pd.DataFrame) -> bytes:
    """An apostrophe goes before any text that a spreadsheet would take for a formula."""

    def as_text(cells: pd.Series) -> pd.Series:
        is_formula = cells.str.fullmatch(FORMULA) & ~cells.str.fullmatch(SIGNED_NUMBER)
        return cells.mask(is_formula, "'" + cells) if is_formula.any() else cells

    safe = table.copy(deep=False)
    for name in table.select_dtypes("str"):
        safe[name] = as_text(table[name])
    file = io.BytesIO()
    # Without the byte-order mark, Excel would not read the file as UTF-8.
    safe.to_csv(
        file, index=False, header=list(as_text(table.columns.to_series())), encoding="utf-8-sig"
    )
    return file.getvalue()
