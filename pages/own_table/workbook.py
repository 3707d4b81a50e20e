"""Tables -> an XLSX file in which text is always text."""

import io
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import xlsxwriter


def workbook(
    sheets: Mapping[str, Mapping[str, Sequence[Any]]],
    report: Callable[[float], Any] = lambda done: None,
) -> bytes:
    """A sheet for each table that has columns. In a CSV, a name such as =1+1 would be run."""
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
