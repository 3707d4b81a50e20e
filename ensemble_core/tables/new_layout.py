"""Find the first table's columns in a second file, which may be too short to have a shape."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, takewhile

from ensemble_core.tables.choices import Choices
from ensemble_core.tables.grid import SEPARATORS, Grid, text_grid
from ensemble_core.tables.layout import (
    HEAD_ROWS,
    TOTAL_WORDS,
    Body,
    Numbered,
    column_names,
    header_of,
    n_filled,
)
from ensemble_core.tables.limits import SPARE_ROWS, check_size
from ensemble_core.tables.packed import PackedRows
from ensemble_core.tables.reading import Table, distinct_names, row_remark
from ensemble_core.tables.remarks import Remark, TableError
from ensemble_core.tables.units import terms_of
from ensemble_core.tables.values import MISSING, is_value, plain

NO_SEPARATOR = "\x02"  # no text that we accept holds it
PROSE = r"^[#*※(]|^(注|出典|出所|資料)|[\s:。]"


@dataclass
class Layout:
    grid: Grid
    header: Numbered
    places: dict[str, int]  # of the first table's columns
    width: int
    remarks: list[Remark] = field(default_factory=list)


def find_layout(data: bytes, grid: Grid, first: Choices) -> Layout:
    needed = first.goal.columns
    found = set[str]()
    for each in splittings(data, grid):
        layout = by_name(each, first.table)
        if layout.width == 1 and each.encoding:  # a comma or a space is then part of the cell
            layout = by_name(text_grid(data, each.encoding, NO_SEPARATOR), first.table)
        if all(name in layout.places for name in needed):
            return with_row_labels(layout, first.table)
        if not first.table.header_rows:
            return by_position(splittings(data, grid), first)
        found = max(found, set(layout.places), key=len)
        if len(found) > 1:  # so the separator is the right one
            break
    missing = [name for name in needed if name not in found]
    raise TableError("missing_columns", columns=", ".join(missing), count=len(missing))


def splittings(data: bytes, grid: Grid) -> Iterator[Grid]:
    """A line or two can suggest the wrong separator, so the others get their turn."""
    yield grid
    for separator in (*SEPARATORS, " ", NO_SEPARATOR):
        is_possible = separator == NO_SEPARATOR or separator.encode() in data
        if grid.encoding and is_possible and separator != grid.separator:
            with suppress(TableError):
                yield text_grid(data, grid.encoding, separator)


def folded(name: str) -> str:
    return "".join(plain(name).split())


def by_name(grid: Grid, table: Table) -> Layout:
    """The header is the row, or the stack of rows, that has most of the first table's names."""
    head = list(islice(grid.rows.items(), SPARE_ROWS))
    headers: list[Numbered] = [dict([row]) for row in head] or [{}]
    if len(table.header_rows) > 1 and head:
        body = Body(grid.rows)
        headers += [header_of(dict(head[:end]), body) for end in range(2, HEAD_ROWS)]
    wanted = set(map(folded, table.kinds))
    header = max(headers, key=lambda rows: len(wanted & set(map(folded, names_in(rows)))))

    given = names_in(header)
    if wanted.isdisjoint(map(folded, given)):  # or a blank cell would pass for a nameless column
        return Layout(grid, {}, {}, 0)
    names = distinct_names([name or f"column_{at}" for at, name in enumerate(given, start=1)])
    places = {name: at for at, name in enumerate(names) if name in table.kinds}
    spare = {
        folded(name): at for at, name in reversed(list(enumerate(names))) if name not in places
    }
    for name in table.kinds:
        if name not in places and folded(name) in spare:
            places[name] = spare.pop(folded(name))
    counts = Counter(map(folded, given))
    doubts = [
        Remark("column_by_order", {"column": name, "place": at + 1})
        for name, at in places.items()
        if (counts[folded(given[at])] > 1 and given[at] != name) or given.count(name) > 1
    ]
    return Layout(grid, header, places, len(names), doubts)


def names_in(header: Numbered) -> list[str]:
    return column_names(header, max(map(len, header.values()), default=0))


def with_row_labels(layout: Layout, table: Table) -> Layout:
    """R writes no name over its row labels, so that every row is one cell longer."""
    last = max(layout.header)
    rows = layout.grid.rows.where(lambda number: number > last).values()
    if not rows or any(len(cells) != layout.width + 1 for cells in rows):
        return layout
    had_labels = "column_1" in table.kinds and "column_1" not in layout.places
    if not any(cells[-1] for cells in rows) and not (had_labels and layout.grid.separator == " "):
        return layout
    if len({cells[0] for cells in rows}) < max(len(rows), 1 if had_labels else 2):
        raise TableError("short_header", names=layout.width, cells=layout.width + 1)
    places = {"column_1": 0} if had_labels else {}
    places |= {name: at + 1 for name, at in layout.places.items()}
    remarks = [*layout.remarks, Remark("row_labels", {"example": next(iter(rows))[0]})]
    return Layout(layout.grid, layout.header, places, layout.width + 1, remarks)


def by_position(grids: Iterator[Grid], first: Choices) -> Layout:
    places = {name: habits.place for name, habits in first.table.habits.items()}
    target = places[first.target]
    full = max(places.values()) + 1
    others = {name: at - (at > target) for name, at in places.items() if at != target}
    used = {name: at for at, name in enumerate(first.goal.columns)}
    shapes = {len(used): ("used", used), full - 1: ("no_target", others), full: ("all", places)}
    widths = []
    for grid in grids:
        lengths = Counter(grid.rows.lengths())
        width = max(lengths, key=lambda length: (lengths[length], length), default=0)
        widths.append(width)
        if not any(any(cells[full:]) for cells in grid.rows.values() if len(cells) == width):
            width = min(width, full)  # a separator may end each line
        if width in shapes and (width > 1 or max(widths) == 1 or is_one_value(grid)):
            shape, found = shapes[width]
            return Layout(grid, {}, found, width, [Remark(f"by_position.{shape}", {})])
    raise TableError("column_count", count=widths[0], full=full, fewer=full - 1)


def is_one_value(grid: Grid) -> bool:
    return all(is_value(cells[0]) or plain(cells[0]) in MISSING for cells in grid.rows.values())


def data_rows(layout: Layout, table: Table) -> tuple[PackedRows, list[Remark]]:
    """In doubt a row stays: a needless prediction does less harm than a missing one."""
    grid = layout.grid
    last = max(layout.header, default=0)
    rows = grid.rows.where(lambda number: number > last)
    reasons = {n: "title" for n in grid.rows if n < last and n not in layout.header}
    judge = Judge(layout, table)
    for number, cells in rows.items():
        if cells in layout.header.values():
            reasons[number] = "repeated_header"
        elif any(cells[layout.width :]):
            reasons[number] = "extra_cells"
        elif cells[0].startswith("#") and len(cells) < layout.width and judge.is_note(cells):
            reasons[number] = "footnote"
    ends = [n for n in rows if n not in reasons]
    if not layout.header:
        titles = takewhile(lambda n: judge.is_note(rows[n]) or judge.is_names(rows[n]), ends[:-1])
        reasons |= dict.fromkeys(islice(titles, HEAD_ROWS), "title")
    notes = takewhile(lambda n: n not in reasons and judge.is_note(rows[n]), reversed(ends[1:]))
    reasons |= dict.fromkeys(islice(notes, HEAD_ROWS), "footnote")
    ends = [n for n in rows if n not in reasons]
    if len(ends) > 2:
        reasons |= {n: "total" for n in (ends[0], ends[-1]) if judge.is_total(rows[n], rows)}

    kept = rows.where(lambda number: number not in reasons)
    if not kept:
        raise TableError("no_new_rows")
    remarks = [
        row_remark(reason, sorted(n for n in reasons if reasons[n] == reason), grid)
        for reason in dict.fromkeys(reasons.values())
    ]
    span = range(last + 1 if last else min(kept), max(kept) + 1)
    if layout.width == 1:  # an empty line is then a row with a blank
        check_size(len(span) - sum(number in span for number in reasons), 1)
        kept = PackedRows({n: kept.lines.get(n, "") for n in span if n not in reasons})
    elif count := len(span) - sum(number in span for number in rows):
        example = next(number for number in span if number not in rows)
        remarks.append(Remark("empty_rows", {"count": count, "row": example}))
    check_size(len(kept), layout.width)
    return kept, remarks


class Judge:
    """Tells rows that are not data by what the first table's columns held."""

    def __init__(self, layout: Layout, table: Table) -> None:
        self.table = table
        self.width = layout.width
        self.names = {at: name for name, at in layout.places.items()}
        self.labels: dict[str, set[str]] = {}

    def is_strange(self, at: int, cell: str) -> bool:
        """Words that this column never held."""
        if plain(cell) in MISSING or is_value(cell):
            return False
        if (name := self.names.get(at)) is None:
            return True
        habits = self.table.habits[name]
        if self.table.kinds[name] in ("number", "date"):
            has_unit = terms_of(plain(cell)) or (habits.unit and habits.unit in plain(cell))
            return not (has_unit and re.search(r"\d", cell)) and cell not in habits.unread
        if name not in self.labels:
            self.labels[name] = set(map(plain, self.table.frame[name].dropna().unique()))
        return plain(cell) not in self.labels[name]

    def is_note(self, cells: list[str]) -> bool:
        is_short = len(cells) < self.width
        if self.width == 1 or n_filled(cells) > (self.width / 2 if is_short else 1):
            return False
        at, start = next((at, cell) for at, cell in enumerate(cells) if cell)
        return bool(is_short or re.search(PROSE, plain(start))) and self.is_strange(at, start)

    def is_names(self, cells: list[str]) -> bool:
        kinds = self.table.kinds
        has_numbers = any(kinds[name] == "number" for name in self.names.values())
        return has_numbers and all(self.is_strange(at, cell) for at, cell in enumerate(cells))

    def is_total(self, cells: list[str], rows: Numbered) -> bool:
        at, label = next((at, cell) for at, cell in enumerate(cells) if cell)
        return bool(
            re.fullmatch(TOTAL_WORDS, plain(label))
            and self.is_strange(at, label)
            and sum(label in other for other in rows.values()) == 1
        )
