"""How far each sheet of a workbook reaches, found before calamine opens it.

calamine allocates the whole rectangle around a sheet's cells, so one far cell could fill the
server's memory.
"""

import io
import re
import struct
import zipfile
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.parsers import expat

from ensemble_core.tables.limits import (
    MEGABYTE,
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_UNPACKED_BYTES,
    SPARE_ROWS,
    check_cells,
)
from ensemble_core.tables.remarks import TableError

ZIP_START = b"PK\x03\x04"
XLS_START = b"\xd0\xcf\x11\xe0"
Merge = tuple[tuple[int, int], tuple[int, int]]  # its first and last (row, column), from 0


@dataclass
class Extent:
    rows: int = 0
    columns: int = 0
    filled: int = 0  # cells
    merges: list[Merge] | None = None  # given only where calamine cannot tell


def sheet_extents(data: bytes) -> dict[str, Extent]:
    """By sheet. XLS and ODS open all their sheets at once, so those are checked together."""
    if data.startswith(XLS_START):
        # Each sheet declares its size in a DIMENSIONS record.
        sizes = re.findall(rb"\x00\x02\x0e\x00..\x00\x00(..[\x00\x01]\x00).\x00(..)", data, re.S)
        check_cells(sum(r * c for r, c in (struct.unpack("<IH", b"".join(s)) for s in sizes)))
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # Reading a part also fails if it is larger than it claims.
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise TableError("unpacks_too_large", most=MOST_UNPACKED_BYTES // MEGABYTE)
        if "content.xml" not in archive.namelist():
            return xlsx_extents(archive)
        extents = OdsWalk().through(archive.read("content.xml"))
    check_cells(sum(extent.rows * extent.columns for extent in extents.values()))
    return extents


def xlsx_extents(archive: zipfile.ZipFile) -> dict[str, Extent]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): re.sub("^/?(xl/)?", "xl/", link.get("Target", "")) for link in links}
    extents = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for name, value in sheet.items() if name.endswith("}id"))
        # Popped, so that a part is measured once however many sheets claim it.
        extents[sheet.attrib["name"]] = xlsx_extent(archive.read(parts.pop(link)))
    return extents


def xlsx_extent(xml: bytes) -> Extent:
    """Exact only where it matters: beyond column Z or row 99,999."""
    extent = Extent(filled=xml.count(b"</c>") + xml.count(b":c>"))
    # Cells that only carry a style close themselves.
    far = rb"""\sr=["']([A-Z]{2,}|[A-Z](?=\d{6}))(\d+)["'][^<>]*(?<!/)>"""
    for letters, digits in (match.groups() for match in re.finditer(far, xml)):
        column = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
        extent.rows, extent.columns = max(extent.rows, int(digits)), max(extent.columns, column)
        if extent.rows > MOST_ROWS + SPARE_ROWS or extent.columns > MOST_COLUMNS:
            break
    return extent


@dataclass
class OdsWalk:
    """ODS gives no cell's place, only how often each row and cell repeats."""

    extents: dict[str, Extent] = field(default_factory=dict)
    sheet: Extent = field(default_factory=Extent)
    merges: list[Merge] = field(default_factory=list)
    rows: range = range(0)  # those that the current element stands for
    column: int = 0

    def through(self, xml: bytes) -> dict[str, Extent]:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._enter
        parser.Parse(xml, True)
        return self.extents

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        def count(name: str) -> int:
            return max(int(attributes.get(f"table:number-{name}", 1)), 1)

        if tag == "table:table":
            self.rows = range(0)
            self.merges = []
            self.sheet = self.extents[attributes["table:name"]] = Extent(merges=self.merges)
        elif tag == "table:table-row":
            self.rows = range(self.rows.stop, self.rows.stop + count("rows-repeated"))
            self.column = 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            row = self.rows.start
            column = self.column
            repeats = count("columns-repeated")
            self.column += repeats
            if "office:value-type" in attributes:
                self.sheet.rows = self.rows.stop
                self.sheet.columns = max(self.sheet.columns, self.column)
                self.sheet.filled += len(self.rows) * repeats
                if (span := count("rows-spanned")) > 1:
                    self.merges.append(((row, column), (row + span - 1, column)))
