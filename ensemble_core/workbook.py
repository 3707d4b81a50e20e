"""Tables -> an XLSX file in which text is always text."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import xlsxwriter


def workbook(sheets: Mapping[str, Mapping[str, Sequence[Any]]]) -> bytes:
    """One sheet for each table of named columns. In a CSV, a name such as =1+1 would be run."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for title, columns in sheets.items():
            sheet = book.add_worksheet(title)
            for column, (name, values) in enumerate(columns.items()):
                for row, value in enumerate([name, *values]):
                    write = sheet.write_string if isinstance(value, str) else sheet.write_number
                    write(row, column, value)
            sheet.autofit()
    return file.getvalue()
