"""A second file -> its predictions. This runs in a worker, so nothing here uses Streamlit."""

import io
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ensemble_core.data.coders import BLANK
from ensemble_core.data.folds import Cases
from ensemble_core.digits import significant
from ensemble_core.ensembles.fold_scores import Recipe, sought_class
from ensemble_core.tables import Reading
from ensemble_core.tables.choices import Choices
from ensemble_core.tables.new_rows import NewRows, read_new_rows
from ensemble_core.tables.reading import distinct_names
from pages.own_table.contenders import with_best_round
from pages.own_table.final_model import Predicted, predicted
from pages.own_table.model_words import model_name, model_sheet
from pages.own_table.parquet import new_rows_as_parquet
from pages.own_table.workbook import csv_file, workbook
from pages.runtime.worker import report_progress
from pages.ui.text import Text

SHOWN_ROWS = 6


@dataclass(frozen=True)
class Predictions:
    """The large parts are kept as Parquet, which takes a fraction of the memory."""

    head: pd.DataFrame
    notes: list[str]
    n_cells: int
    table: bytes
    new_rows: bytes  # the cleaned second file, for the script
    name: str  # of the model
    id_names: list[str]
    model: dict[str, list[Any]]  # as a sheet

    def as_csv(self, text: Text) -> bytes:
        """With no second sheet to name the model in, each row does."""
        table = pd.read_parquet(io.BytesIO(self.table))
        title = distinct_names([*table, text("control.model")])[-1]
        return csv_file(table.assign(**{title: pd.Series(self.name, table.index, "category")}))

    def as_xlsx(self, text: Text) -> bytes:
        columns = dict(pd.read_parquet(io.BytesIO(self.table)).items())
        notes = {text("notes"): self.notes}
        sheets = {text("sheet.predictions"): columns, text("sheet.notes"): notes}
        sheets[text("sheet.model")] = self.model
        return workbook(sheets, report_progress)


def predictions_for(
    data: bytes, filename: str, first: Choices, reading: Reading, recipe: Recipe, text: Text
) -> Predictions:
    """Raises TableError if the file cannot be read as the first one was."""
    new = read_new_rows(data, filename, first, reading)
    cases = first.outcome[0]
    assert cases
    pieces = []
    done = 0
    for found in predicted(cases, with_best_round(cases, recipe), new.features):
        rows = slice(done, done + len(found.values))
        pieces.append(result_rows(text, cases, recipe, new, rows, found))
        done = rows.stop
        report_progress(done / len(new.features))
    table = pd.concat(pieces, ignore_index=True)
    return Predictions(
        head=table.head(SHOWN_ROWS),
        notes=notes_on(text, new, found),
        n_cells=table.size,
        table=table.to_parquet(compression="zstd"),
        new_rows=new_rows_as_parquet(new),
        name=model_name(text, recipe),
        id_names=list(new.ids),
        model=model_sheet(text, cases, recipe),
    )


def result_rows(
    text: Text, cases: Cases, recipe: Recipe, new: NewRows, rows: slice, found: Predicted
) -> pd.DataFrame:
    classes = np.array([name.replace(BLANK, text("blank")) for name in cases.class_names], object)
    columns = [(text("out.row"), new.row_numbers[rows]), *new.ids[rows].fillna("").items()]
    values = classes[found.values] if len(classes) else found.values
    columns.append((text("out.prediction", target=cases.target), values))
    if len(classes) == 2:
        name = classes[sought_class(cases, recipe.threshold)]
        columns.append((text("out.chance_of", name=name), found.chances[:, 0]))
    elif len(classes):
        columns.append((text("out.chance"), found.chances[:, 0]))
    names = new.features.columns.to_numpy(object)
    cells = new.features[rows].to_numpy(object)
    for rank, (places, amounts) in enumerate(zip(found.reasons.T, found.amounts.T, strict=True)):
        parts = zip(names[places], cells[np.arange(len(cells)), places], amounts, strict=True)
        reasons = [reason(text, *part) for part in parts]
        columns.append((text("out.reason", rank=rank + 1), np.array(reasons, object)))
    table_names = new.unusual.columns.to_numpy(object)
    unusual = [", ".join(table_names[marks]) for marks in new.unusual[rows].to_numpy()]
    columns.append((text("out.unusual"), np.array(unusual, object)))
    titles = distinct_names([title for title, _ in columns])
    return pd.DataFrame({t: v.tolist() for t, (_, v) in zip(titles, columns, strict=True)})


def reason(text: Text, column: str, cell: Any, amount: float) -> str:
    if not amount:  # the model does not use it
        return ""
    shown = text("blank") if pd.isna(cell) else cell if isinstance(cell, str) else f"{cell:.10g}"
    return f"{column} = {shown} ({'+' * bool(amount > 0)}{significant(amount)})"


def notes_on(text: Text, new: NewRows, found: Predicted) -> list[str]:
    notes = [text("predicted", rows=len(new.features), unusual=new.unusual.any(axis=1).sum())]
    kind = "none" if not found.reasons.size else "classes" if found.chances.size else "number"
    notes += [text("chance_note")] * bool(found.chances.size) + [text(f"reasons.{kind}")]
    remarks = (text(f"remark.{remark.code}", **remark.values) for remark in new.remarks)
    return notes + [remark.replace(BLANK, text("blank")) for remark in remarks]
