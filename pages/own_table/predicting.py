"""Using the model: a second file in, and its predictions out."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from ensemble_core.data.folds import Cases
from ensemble_core.ensembles.fold_scores import Recipe
from ensemble_core.tables import Remark, TableError
from pages.own_table.intake import show_error
from pages.own_table.predicted_file import Predictions, predictions_for
from pages.own_table.uploader import GivenFile, is_crossed_out, take_file
from pages.own_table.uploads import CleanedRows, Upload, own_table
from pages.runtime import limits
from pages.runtime.runs import Report
from pages.runtime.visits import current_visit
from pages.runtime.worker import WorkerFailed
from pages.ui.jobs import job
from pages.ui.literal import literal_text
from pages.ui.page import Page
from pages.ui.text import Text

QUICK_WORKBOOK = 100_000  # cells; a larger one is written only when the learner asks
WORKBOOK_CELL_BYTES = 500  # of a worker's memory, roughly, while it writes one


def predict_new_file(
    page: Page, upload: Upload, cases: Cases, recipe: Recipe
) -> Callable[[], bytes] | None:
    """Returns a way to get the new rows as Parquet, once there are some."""
    text = Text(page.text.language, "compare", "your_data", "new_rows")
    st.markdown(text("predict", method=text(f"method.{recipe.method}")))
    if not (file := chosen_file(text)):
        return None
    asked = file.id, text.language, page.runs.key(predictions_for, cases, recipe)

    def work(report: Report) -> Predictions | Remark:
        given = file.data, file.name, upload.choices, upload.reading, recipe, text
        try:
            found = page.runs.run_uncached(asked, partial(predictions_for, *given), report)
        except TableError as refusal:
            return Remark(refusal.code, refusal.values)
        hold_or_fail("predictions", len(found.table) + len(found.new_rows))
        return found

    found = job(page, "predict", asked, work, starts_at_once=True)
    if isinstance(found, Remark):
        show_error(text, found, "new_rows")
    if not isinstance(found, Predictions):
        return None
    goal = upload.reading, upload.choices.goal
    own_table().new_rows = CleanedRows(file.id, goal, found.new_rows, found.id_names)
    st.dataframe(found.head, hide_index=True, placeholder="–", row_height=28)
    literal_text("\n".join(f"・{note}" for note in found.notes))
    offer_downloads(page, text, found, asked)
    return lambda: found.new_rows


def chosen_file(text: Text) -> GivenFile | None:
    mine = own_table()
    if given := take_file(text("upload_new"), "new_rows"):
        has_room = current_visit().hold("new_file", len(given.data))
        if has_room:
            mine.new_file = given
            mine.new_rows = None
        mine.new_file_error = None if has_room else Remark("no_room", {})
    if mine.new_file_error:
        show_error(text, mine.new_file_error, "no_room")
        if mine.new_file:
            st.caption(text("earlier_predictions"))
    if mine.new_file and is_crossed_out(mine.new_file.name, text("button.remove_new"), "new_rows"):
        mine.remove_new_file()
        st.rerun()
    return mine.new_file


def offer_downloads(page: Page, text: Text, found: Predictions, asked: Any) -> None:
    def work(report: Report) -> bytes:
        book = page.runs.run_uncached(("xlsx", asked), partial(found.as_xlsx, text), report)
        hold_or_fail("xlsx", len(book))
        return book

    files: dict[str, Callable[[], bytes]] = {"csv": partial(found.as_csv, text)}
    buttons = st.container(horizontal=True)
    is_quick = found.n_cells <= QUICK_WORKBOOK
    if not is_quick and found.n_cells * WORKBOOK_CELL_BYTES > limits.worker_memory():
        st.caption(text("csv_only"))
    elif book := job(page, "xlsx", asked, work, starts_at_once=is_quick):
        files = {"xlsx": lambda: book} | files
    for place, (ending, write) in enumerate(files.items()):
        with buttons:
            st.download_button(
                text(f"button.predictions.{ending}"),
                write,
                file_name=f"ensemble_lab_predictions.{ending}",
                icon=":material/download:",
                on_click="ignore",
                type="secondary" if place else "primary",
            )


def hold_or_fail(name: str, size: int) -> None:
    if not current_visit().hold(name, size):
        raise WorkerFailed("no_memory")
