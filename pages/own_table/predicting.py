"""Using the model: a second file in, and a workbook of predictions out."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from ensemble_core.data.encoding import BLANK
from ensemble_core.data.folds import Cases
from ensemble_core.digits import significant
from ensemble_core.ensembles.fold_scores import Recipe, sought_class
from ensemble_core.ensembles.new_predictions import Predicted, joined, predicted
from ensemble_core.experiments.compare import settled
from ensemble_core.tables import Remark, TableError
from ensemble_core.tables.new_rows import NewRows, read_new_rows
from ensemble_core.tables.reading import distinct_names
from pages.own_table.intake import NO_ROOM, show_error, uploaded
from pages.own_table.parquet import features_as_parquet
from pages.own_table.uploads import Upload, desk
from pages.own_table.workbook import workbook
from pages.runtime import room
from pages.runtime.cache import fit_in_turn, in_turn
from pages.ui.jobs import Report, in_one_turn, job
from pages.ui.literal import literal_text
from pages.ui.memory import memory
from pages.ui.page import Page
from pages.ui.text import Text

SHOWN_ROWS = 6


@dataclass(frozen=True)
class Outcome:
    new: NewRows
    head: pd.DataFrame
    notes: list[str]
    file: bytes


def predict_new_file(
    page: Page, upload: Upload, cases: Cases, recipe: Recipe
) -> Callable[[], bytes] | None:
    """Returns a way to get the new rows as Parquet, once there are some."""
    text, mine = Text(page.text.language, "compare", "your_data", "new_rows"), desk()
    st.markdown(text("predict", method=text(f"method.{recipe.method}")))
    key = f"upload.second.{memory().visit}.{upload.digest}"
    file = mine.second[1] if mine.second and mine.second[0] == upload.digest else None
    given = uploaded(text("upload_new"), key, mine.second and mine.second[1].file_id)
    if given and given.type == room.NO_ROOM:
        show_error(text, NO_ROOM, "no_room")
        if file:
            st.caption(text("earlier_predictions"))
    elif given and not (file and file.file_id == given.file_id):
        mine.second, file = (upload.digest, given), given
        room.hold(file, file.size)
    if not file:
        return None

    def work(report: Report) -> Outcome | Remark:
        read = partial(read_new_rows, file.getvalue(), file.name, upload.choices, upload.reading)
        try:
            new: NewRows = in_turn(read)
        except TableError as refusal:
            return Remark(refusal.code, refusal.values)
        pieces, done = predicted(cases, page.runs.run(settled, cases, recipe), new.features), []
        while piece := fit_in_turn(partial(next, pieces, None)):
            done.append(piece)
            report(sum(len(each.values) for each in done) / len(new.features) / 2)
        write = partial(outcome_of, text, cases, recipe, new, joined(done))
        return in_one_turn(write, lambda share: report(0.5 + share / 2), in_turn)

    asked = file.file_id, text.language, page.runs.key(predicted, cases, recipe)
    outcome = job(page, "predict", asked, work, starts_at_once=True)
    if isinstance(outcome, Remark):
        show_error(text, outcome, "new_rows")
    if not isinstance(outcome, Outcome):
        return None
    st.text(file.name)
    st.dataframe(outcome.head, hide_index=True, placeholder="–", row_height=28)
    literal_text("\n".join(f"・{note}" for note in outcome.notes))
    st.download_button(
        text("button.predictions"),
        lambda: outcome.file,
        file_name="ensemble_lab_predictions.xlsx",
        icon=":material/download:",
        on_click="ignore",
        type="primary",
    )
    return partial(features_as_parquet, outcome.new.features)


def outcome_of(
    text: Text, cases: Cases, recipe: Recipe, new: NewRows, found: Predicted, report: Report
) -> Outcome:
    columns, notes = result_columns(text, cases, recipe, new, found), notes_on(text, new, found)
    sheets = {text("sheet.predictions"): columns, text("sheet.notes"): {text("notes"): notes}}
    head = pd.DataFrame({name: values[:SHOWN_ROWS] for name, values in columns.items()})
    return Outcome(new, head, notes, workbook(sheets, report))


def result_columns(
    text: Text, cases: Cases, recipe: Recipe, new: NewRows, found: Predicted
) -> dict[str, list[Any]]:
    classes = np.array([name.replace(BLANK, text("blank")) for name in cases.class_names], object)
    values = classes[found.values] if len(classes) else found.values
    columns = [(text("out.prediction", target=cases.target), values)]
    if len(classes) == 2:
        name = classes[sought_class(cases, recipe.threshold)]
        columns.append((text("out.chance_of", name=name), found.chances[:, 0]))
    elif len(classes):
        columns.append((text("out.chance"), found.chances[:, 0]))
    names, cells = new.features.columns.to_numpy(object), new.features.to_numpy(object)
    for rank, (places, amounts) in enumerate(zip(found.reasons.T, found.amounts.T, strict=True)):
        rows = zip(names[places], cells[np.arange(len(cells)), places], amounts, strict=True)
        reasons = [reason(text, *row) for row in rows]
        columns.append((text("out.reason", rank=rank + 1), np.array(reasons, object)))
    unusual = [", ".join(names[marks]) for marks in new.unusual.to_numpy()]
    columns.append((text("out.unusual"), np.array(unusual, object)))
    columns[:0] = [(text("out.row"), new.row_numbers), *new.ids.fillna("").items()]
    titles = distinct_names([title for title, _ in columns])
    return {title: values.tolist() for title, (_, values) in zip(titles, columns, strict=True)}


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
