"""Taking in a file, pasted cells or the example, and removing the table again."""

import gc
import math
from collections.abc import Callable
from functools import partial
from pathlib import PureWindowsPath
from typing import NoReturn

import streamlit as st

from ensemble_core.data.coders import BLANK
from ensemble_core.tables import Reading, Remark, limits
from ensemble_core.tables.preparing import OWN
from pages.own_table.examining import Change
from pages.own_table.stages import Stages
from pages.own_table.uploader import is_crossed_out, largest_file_mb, take_file
from pages.own_table.uploads import PASTED, own_table
from pages.runtime.visits import current_visit, stay_seconds
from pages.ui.link import forget_everywhere
from pages.ui.memory import memory
from pages.ui.text import Text


def intake(page: Stages, example: Callable[[], bytes]) -> None:
    """At every stage, this makes the change to the table that is waiting."""
    text = page.text
    mine = own_table()
    before = mine.draft
    cells_key = mine.cells_key
    if page.shows("load"):
        page.heading("load")
        page.say("welcome")
        ways_in(text, example)
    with st.spinner(text("reading")):
        mine.work(page.runs)
    has_loaded = page.at == "load" and mine.draft is not before
    if has_loaded:
        page.move_to("preview")
    if has_loaded or cells_key != mine.cells_key:  # a new key empties the box for pasted cells
        st.rerun()
    memory().has_table = mine.draft is not None
    if not page.shows("load", "preview"):
        return
    if mine.draft and is_crossed_out(mine.draft.filename, text("button.remove"), "table"):
        remove_table(page)
    if st.session_state.pop("table_removed", False):
        gc.collect()  # earlier runs left reference cycles that still hold the table
        st.success(text("removed"), icon=":material/delete:")
    if mine.error:
        show_error(text, mine.error, "file")
        if mine.draft:
            st.caption(text("still_loaded"))


def ways_in(text: Text, example: Callable[[], bytes]) -> None:
    mine = own_table()

    def load(data: bytes, filename: str) -> None:
        name = PureWindowsPath(filename).name  # this kind of path splits at both slashes
        mine.ask(partial(Change, name, data, Reading(is_japanese=text.language == "ja")))

    if file := take_file(text("upload"), "table"):
        load(file.data, file.name)
    st.caption(
        text(
            "limits",
            megabytes=largest_file_mb(),
            rows=limits.MOST_ROWS,
            columns=limits.MOST_COLUMNS,
            cells=limits.MOST_CELLS,
            unpacked=limits.MOST_UNPACKED_BYTES // limits.MEGABYTE,
            minutes=math.ceil(stay_seconds() / 60),
        )
    )
    with st.container(horizontal=True):
        box = f"upload.cells.{mine.cells_key}"
        with st.popover(text("paste")), st.form("upload.paste", border=False):
            st.text_area(text("paste.cells"), key=box, height=180, width=420)
            st.form_submit_button(
                text("paste.read"),
                on_click=lambda: load(st.session_state[box].encode(), PASTED),
                type="primary",
            )
        st.button(
            text("button.example"),
            "upload.example",
            on_click=lambda: load(example(), "example.csv"),
        )


def remove_table(page: Stages) -> NoReturn:
    """With its files, and with everything that was computed from it on any page."""
    visit = current_visit()
    visit.clear()
    visit.session.forget_widgets()
    forget_everywhere("data", OWN)
    page.link.forget("run")
    page.move_to("load")
    st.session_state["table_removed"] = True
    st.rerun()


def show_error(text: Text, error: Remark, place: str) -> None:
    with st.container(border=True, key=f"table-error-{place}", gap="xsmall"):
        st.markdown(f":material/error: **{text('cannot_use')}**")
        st.text(text(f"error.{error.code}", **error.values).replace(BLANK, text("blank")))
