"""Find the table in a grid: its header, and the rows around it that are not data."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import chain, islice, pairwise, zip_longest
from statistics import median

import numpy as np
import pandas as pd

from ensemble_core.tables.packed import PackedRows
from ensemble_core.tables.values import MISSING, is_value, plain

HEAD_ROWS = 50  # the header is looked for among these
MOST_HEADER_ROWS = 12
SAMPLE_ROWS = 200
TOTAL_WORDS = r"(grand |sub)?totals?:?|sum|summe|gesamt|合計|総計|小計|総数|計|全国|全体"

Numbered = Mapping[int, list[str]]


def n_filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


class Body:
    """What this table's data rows look like, judged from a sample that leaves out the top."""

    def __init__(self, rows: Numbered) -> None:
        self.sample = list(islice(rows.values(), SAMPLE_ROWS))
        lower = self.sample[min(len(self.sample) // 3, HEAD_ROWS) :]
        self.usual_fill = median(map(n_filled, lower))
        self.holds_values = []
        self.holds_categories = []
        for cells in zip_longest(*lower, fillvalue=""):
            counts = Counter(cell for cell in cells if plain(cell) not in MISSING)
            values = sum(count for cell, count in counts.items() if is_value(cell))
            self.holds_values.append(values > counts.total() / 2)
            self.holds_categories.append(0 < len(counts) <= counts.total() / 2)

    def is_wide(self, cells: list[str]) -> bool:
        return n_filled(cells) >= max(2, self.usual_fill / 2)

    def votes(self, cells: list[str]) -> tuple[int, int]:
        """How many cells look like the rest of their column, and how many like a label."""
        others = [row for row in self.sample if row != cells]
        looks = []
        for at, cell in enumerate(cells[: len(self.holds_values)]):
            if plain(cell) in MISSING:
                continue
            if self.holds_values[at]:
                looks.append(is_value(cell))
            elif self.holds_categories[at]:
                looks.append(any(row[at : at + 1] == [cell] for row in others))
        return looks.count(True), looks.count(False)


def counts_up(cells: list[str]) -> bool:
    """Names such as 2021, 2022, 2023, which would otherwise pass for data."""
    values = [cell for cell in cells if is_value(cell)]
    if len(values) < 3 or not all(re.fullmatch("[0-9]{1,4}", cell) for cell in values):
        return False
    numbers = [int(cell) for cell in values]
    is_start = numbers[0] > 1800 or (numbers[0] == 0 and len(numbers) == len(cells))
    return is_start and all(after - before == 1 for before, after in pairwise(numbers))


def rows_above_data(rows: Numbered, body: Body) -> Numbered:
    head = list(islice(rows.items(), HEAD_ROWS))
    has_header = False
    for at, (_, cells) in enumerate(head):
        like_data, like_label = body.votes(cells)
        if has_header:
            is_data = like_data >= like_label and (like_data > 0 or body.is_wide(cells))
        else:
            is_data = body.is_wide(cells) and like_data > like_label and not counts_up(cells)
        # A line such as "Year,2024" may look like data, but a fuller row of names follows it.
        if is_data and not any(
            n_filled(later) > n_filled(cells) and body.votes(later)[0] == 0 < body.votes(later)[1]
            for _, later in head[at + 1 : at + 6]
            if later not in (earlier for _, earlier in head[:at])
        ):
            return dict(head[:at])
        has_header = has_header or body.is_wide(cells)
    return dict(head[:1])


def header_of(above: Numbered, body: Body) -> Numbered:
    """The row of names, with the group names over it and the units under it. Not the titles."""
    candidates = [number for number, cells in above.items() if body.is_wide(cells)]
    if not candidates:
        return {}
    main = max(reversed(candidates), key=lambda number: len(set(above[number]) - {""}))
    header = {}
    for number, cells in above.items():
        filled = [at for at, cell in enumerate(cells) if cell]
        names = [cells[at] for at in filled]
        has_spans = filled != list(range(len(filled))) or len(set(names)) < len(names)
        if number >= main or (number == main - 1 and len(names) >= n_filled(above[main])):
            header[number] = cells
        elif has_spans and len(set(names)) > 1:  # each group name spans the blanks to its right
            header[number] = list(pd.Series(cells).replace("", None).ffill().fillna(""))
    return header


def is_only_header(rows: Numbered, body: Body) -> bool:
    """A few rows with no number in them, of which the first repeats its names: stacked headers."""
    wide = [cells for cells in islice(rows.values(), HEAD_ROWS) if body.is_wide(cells)]
    if not wide or len(rows) > MOST_HEADER_ROWS or any(map(is_value, chain(*wide))):
        return False
    return len(set(wide[0]) - {""}) <= n_filled(wide[0]) / 2


def column_names(header: Numbered, width: int) -> list[str]:
    """Stacked names joined by spaces. A name may be empty, or repeat."""
    stacks = zip_longest(*header.values(), [""] * width, fillvalue="")
    names = [" ".join(dict.fromkeys(n for n in stack if n.strip("-"))) for stack in stacks]
    return [re.sub(r"\s*\n\s*", " ", name) for name in names[:width]]


def stray_rows(rows: PackedRows, header: Numbered, body: Body) -> dict[int, str]:
    """Rows among the data that are not data, each with the reason."""
    strays = {}
    usual_length = Counter(rows.lengths()).most_common(1)[0][0]
    length = max([usual_length, *map(len, header.values())])
    for number, cells in rows.items():
        if cells in header.values():
            strays[number] = "repeated_header"
        elif any(cells[length:]):
            strays[number] = "extra_cells"  # an unquoted separator has shifted this row
        elif cells[0].startswith("#") and len(cells) < usual_length and not body.votes(cells)[0]:
            strays[number] = "footnote"
    first = next(iter(rows))
    if header and set(rows[first]) == {"", "-"}:  # a row of units, for columns that have none
        strays[first] = "title"
    for number in list(rows)[:0:-1][:HEAD_ROWS]:
        cells = rows[number]
        is_short = n_filled(cells) <= max(body.usual_fill / 2, 1) or len(cells) < usual_length
        has_words = any(plain(cell) not in MISSING and not is_value(cell) for cell in cells)
        if not (is_short and has_words and body.votes(cells)[0] == 0):
            break
        strays[number] = "footnote"
    return strays


def total_rows(rows: Numbered, numbers: pd.DataFrame) -> list[int]:
    """A first or last row that is named as a total, or that adds up the others."""
    if len(rows) < 4:
        return []
    found = []
    for at in (0, len(rows) - 1):
        number = list(rows)[at]
        own = numbers.iloc[at]
        adds_up = np.isclose(own, numbers.sum() - own, rtol=0.002, atol=0) & (own > 0)
        labels = [cell for cell in rows[number] if re.fullmatch(TOTAL_WORDS, plain(cell))]
        is_named = any(sum(label in cells for cells in rows.values()) == 1 for label in labels)
        if is_named or (len(rows) > 5 and adds_up.sum() >= max(2, own.count() / 2)):
            found.append(number)
    return found
