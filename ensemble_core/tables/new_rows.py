"""A second file, whose rows are to be predicted, read as the first one was."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ensemble_core.arrays import Bools, Ints
from ensemble_core.tables.advice import IDENTIFIER_NAMES
from ensemble_core.tables.choices import Choices
from ensemble_core.tables.dates import possible_orders, timestamps
from ensemble_core.tables.dependence import Split
from ensemble_core.tables.features import EPOCH, YEAR, features_of, values_of
from ensemble_core.tables.grid import read_grid
from ensemble_core.tables.layout import total_rows
from ensemble_core.tables.new_layout import data_rows, find_layout
from ensemble_core.tables.numbers import minutes_of
from ensemble_core.tables.preparing import label_text
from ensemble_core.tables.reading import Reading, Table, fresh_numbers, row_remark
from ensemble_core.tables.remarks import Remark, TableError
from ensemble_core.tables.values import (
    Cells,
    Column,
    are_genotypes,
    is_named,
    plain,
    written_numbers,
)


@dataclass(frozen=True)
class NewRows:
    features: pd.DataFrame  # with the columns and dtypes of the first table's cases
    ids: pd.DataFrame  # text as written, "" where blank
    row_numbers: Ints  # in the file, from 1
    unusual: pd.DataFrame  # by column: unseen in training, out of its range, or unreadable
    remarks: list[Remark]


def read_new_rows(data: bytes, filename: str, first: Choices, reading: Reading) -> NewRows:
    """`reading` is the first file's. Raises TableError, and nothing else."""
    cases, why = first.outcome
    if cases is None:
        raise TableError(why[0].code, **why[0].values)
    table = first.table
    layout = find_layout(data, read_grid(data, filename, None, None, reading.is_japanese), first)
    rows, remarks = data_rows(layout, table)
    grid = layout.grid
    if grid.encoding in ("cp932", "cp1252"):
        remarks.append(Remark(f"new_{grid.encoding}", {}))
    if len(grid.sheets) > 1:
        remarks.append(Remark("new_sheet", {"sheet": grid.sheet}))

    cells_at = rows.columns(layout.width)

    columns = [NewColumn(name, cells_at(layout.places[name]), table) for name in first.goal.columns]
    ids = {n: cells_at(layout.places[n]) for n in id_columns(first) if n in layout.places}
    del cells_at  # it holds every cell of the file
    trained = cases.features.iloc[cases.final_fold.train]
    shown_marks = {column.own_mark for column in columns} - {None}
    has_switched = any(column.own_mark not in (None, column.habits.mark) for column in columns)
    file_mark = next(iter(shown_marks)) if has_switched and len(shown_marks) == 1 else None
    own_features = {feature.name: feature for feature in first.features}
    typed = {}
    unusual = {}
    for column in columns:
        name = column.name
        feature = own_features[column.name]
        values = column.read(file_mark, is_mark_shown=bool(shown_marks) and not has_switched)
        if feature.form == "mark":
            is_odd = column.other_marks(values, feature.mark)
        elif first.split == Split("time", name):  # later dates are what the model is meant for
            is_odd = column.is_unread
        else:
            is_odd = column.unusual(values_of(values, feature), trained[name])
        typed[name] = values.array.take(column.cells.codes)
        unusual[name] = is_odd[column.cells.codes]

    frame = features_of(pd.DataFrame(typed, copy=False), first.features)
    if totals := total_rows(rows, frame.select_dtypes("number")):
        remarks.append(row_remark("total_kept", totals, grid))
    return NewRows(
        features=frame,
        ids=pd.DataFrame(ids, frame.index),
        row_numbers=fresh_numbers(rows),
        unusual=pd.DataFrame(unusual),
        remarks=layout.remarks + remarks + [r for column in columns for r in column.remarks],
    )


def id_columns(first: Choices) -> list[str]:
    naming = {found.column for found in (first.split, *first.evidence)}
    return [
        name
        for name, reason in first.reasons.items()
        if name != first.target
        and (
            reason in ("id", "index", "group")
            or first.table.kinds[name] == "date"
            or name in naming
            or (reason not in ("constant", "empty") and is_named(name, IDENTIFIER_NAMES))
        )
    ]


class NewColumn(Column):
    """One column, read by the habits of its namesake. Each distinct spelling is read once."""

    def __init__(self, name: str, written: pd.Series, table: Table) -> None:
        super().__init__(name, table.kinds[name], table.habits[name])
        self.first_values = table.frame[name]
        self.cells = cells = Cells(written, self.habits.unit, self.habits.currency)
        self.is_unread = np.zeros(len(cells.spellings), dtype=bool)
        # A slip that the first file had too is no sign that this one is written differently.
        self.is_telling = ~cells.spellings.isin(self.habits.unread).to_numpy()
        point, comma = (cells.count(cells.fits[mark] & self.is_telling) for mark in ".,")
        is_open = point == comma or self.kind != "number" or self.habits.is_time
        self.own_mark = None if is_open else "." if point > comma else ","

    def count(self, code: str, chosen: Bools, **values: object) -> None:
        if chosen.any():
            count = self.cells.counts[chosen].sum()
            example = self.cells.spellings[chosen.argmax()]
            self.remark(code, count=int(count), example=example, **values)

    def read(self, file_mark: str | None, is_mark_shown: bool) -> pd.Series:
        if self.kind not in ("number", "date"):
            return self.categories()
        values = self.dates() if self.kind == "date" else self.numbers(file_mark, is_mark_shown)
        self.is_unread = values.isna().to_numpy() & self.cells.is_filled
        self.count("unread_cells", self.is_unread)
        if self.kind == "number":
            is_code = values.isin(self.habits.missing_codes)
            self.count("known_code", is_code.to_numpy())
            values = values.mask(is_code)
        return values

    def numbers(self, file_mark: str | None, is_mark_shown: bool) -> pd.Series:
        cells = self.cells
        if self.habits.is_time:
            return minutes_of(cells.plain, self.habits.is_race)
        mark = self.own_mark or file_mark or self.habits.mark
        if not (self.own_mark or is_mark_shown):
            has_mark = cells.bare.str.contains("[.,]").to_numpy()
            self.count("new_decimal", has_mark & cells.fits["."] & cells.fits[","], mark=mark)
        return written_numbers(cells, self, mark)

    def dates(self) -> pd.Series:
        cells = self.cells
        order = self.habits.date_order
        texts = cells.date_texts()
        telling = texts.where(self.is_telling)
        orders = possible_orders(telling)
        is_short = cells.spelt(r"\d\d?[-/.]\d\d?[-/.].*")
        if order and all(
            timestamps(telling, order).count() >= timestamps(telling, other).count()
            for other in set(orders) - {order}
        ):
            return timestamps(texts, order)
        if len(orders) > 1:
            self.count("open_dates", is_short)
            return timestamps(texts.mask(is_short), "dmy")
        dates = timestamps(texts, (orders or ["dmy"])[0])
        if (is_new := is_short & dates.notna().to_numpy()).any():
            self.count("new_date_order", is_new, date=f"{dates[is_new.argmax()]:%Y-%m-%d}")
        return dates

    def categories(self) -> pd.Series:
        cells = self.cells
        if self.habits.is_literal:
            return cells.spellings.where(cells.spellings != "")
        known = pd.Series(self.first_values.dropna().unique(), dtype="str")
        keys = pd.Series([plain(label) for label in known], dtype="str")
        is_clear = ~keys.duplicated(keep=False) & (not are_genotypes(keys))
        usual = cells.plain.map(dict(zip(keys[is_clear], known[is_clear], strict=True)))
        values = cells.spellings.where(cells.is_filled | cells.spellings.isin(known))
        values = usual.astype("str").fillna(values)
        if (differs := (values.notna() & (values != cells.spellings)).to_numpy()).any():
            self.count("known_spelling", differs, usual=values[differs.argmax()])
        self.count("blank_marks", (values.isna() & (cells.spellings != "")).to_numpy())
        return values

    def other_marks(self, values: pd.Series, mark: object) -> Bools:
        """Only the first table's mark is a yes, since × or 0 would mean no."""
        is_other = (values.notna() & (values != mark)).to_numpy()
        self.count("other_mark", is_other, mark=label_text(mark))
        return np.asarray(is_other | self.is_unread)

    def unusual(self, values: pd.Series, trained: pd.Series) -> Bools:
        if values.isna().all() and not self.is_unread.any():
            self.remark("all_blank")
        if trained.dtype != float or trained.isna().all():
            is_new = (values.notna() & ~values.isin(trained.unique())).to_numpy()
            self.count("unseen", is_new)
        else:
            low = trained.min()
            high = trained.max()
            is_new = ((values < low) | (values > high)).to_numpy()
            self.count("out_of_range", is_new, low=self.shown(low), high=self.shown(high))
        return np.asarray(is_new | self.is_unread)

    def shown(self, value: float) -> str:
        if self.kind == "date":
            return f"{(EPOCH + (value - 1970) * YEAR).round('min'):%Y-%m-%d}"
        return f"{value:.10g}"
