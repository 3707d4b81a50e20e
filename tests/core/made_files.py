"""Files made for the reader, and the ones that it must refuse."""

import io
import zipfile

import xlsxwriter

from ensemble_core.tables import limits


def as_workbook(*sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_formulas": False}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def far_cell():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", 1)
        sheet.write("XFD1048576", 1)
    return file.getvalue()


def inflating():
    file = io.BytesIO(as_workbook([["a", "b"], [1, 2]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("padding", bytes(limits.MOST_UNPACKED_BYTES))
    return file.getvalue()


REFUSED = {
    "empty": lambda: b" \n,,\n",
    "not_text": lambda: b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)),
    "broken_workbook": lambda: b"PK\x03\x04 and no more",
    "open_quote": lambda: b'a,b\n1,"x\n2,y\n',
    "one_column": lambda: b"a\n1\n3\n",
    "no_rows": lambda: b"a,b\n",
    "too_large": lambda: bytes(limits.MOST_BYTES + 1),
    "too_many_rows": lambda: b"1,2\n" * 200_200,
    "too_many_columns": lambda: b"1," * 1001,
    "unpacks_too_large": inflating,
}


def as_ods(far=False):
    def cell(text, more=""):
        tag = f'table:table-cell office:value-type="string" {more}'
        return f"<{tag}><text:p>{text}</text:p></table:table-cell>"

    rows = [
        cell("town") + cell("n"),
        cell("Nara", 'table:number-rows-spanned="2"') + cell(1),
        "<table:covered-table-cell/>" + cell(2),
    ]
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    last = cell(1, 'table:number-columns-repeated="900"') if far else "<table:table-cell/>"
    body += f'<table:table-row table:number-rows-repeated="999999">{last}</table:table-row>'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<a><table:table table:name="a">{body}</table:table></a>')
    return file.getvalue()
