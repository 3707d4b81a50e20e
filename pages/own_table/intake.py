"""Taking in a file, pasted cells or the example."""

import math
from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from ensemble_core.data.encoding import BLANK
from ensemble_core.tables import Remark, limits
from pages.own_table.uploads import desk, opened
from pages.runtime import room
from pages.runtime.forgetting import forget_after_leaving
from pages.ui.memory import memory
from pages.ui.text import Text

NO_ROOM = Remark("no_room", {})


def intake(text: Text, example: Callable[[], bytes]) -> None:
    mine = desk()
    forget_after_leaving()

    def load(data: bytes, filename: str, has_room: bool = True) -> None:
        if has_room:
            mine.ask(partial(opened, data, filename, text.language))
        else:
            mine.error, mine.waiting = NO_ROOM, None

    def paste() -> None:
        cells = st.session_state["upload.cells"].encode()
        load(cells, "pasted.tsv", room.fits(min(len(cells), limits.MOST_BYTES), [], []))

    # A new visit gets a new uploader: the old one would show a file that the server has lost.
    file = uploaded(text("upload"), f"upload.file.{memory().visit}", mine.file_id)
    if file and file.file_id != mine.file_id:
        mine.file_id = file.file_id
        load(file.getvalue(), file.name, file.type != room.NO_ROOM)
    st.caption(
        text(
            "limits",
            megabytes=limits.MOST_BYTES // limits.MEGABYTE,
            rows=limits.MOST_ROWS,
            columns=limits.MOST_COLUMNS,
            cells=limits.MOST_CELLS,
            unpacked=limits.MOST_UNPACKED_BYTES // limits.MEGABYTE,
            minutes=math.ceil(st.get_option("server.disconnectedSessionTTL") / 60),
        )
    )
    with st.container(horizontal=True):
        with st.popover(text("paste")), st.form("upload.paste", clear_on_submit=True, border=False):
            st.text_area(text("paste.cells"), key="upload.cells", height=180, width=420)
            st.form_submit_button(text("paste.read"), on_click=paste, type="primary")
        st.button(
            text("button.example"),
            "upload.example",
            on_click=lambda: load(example(), "example.csv"),
        )
    with st.spinner(text("reading")):
        mine.work()
    memory().has_table = mine.draft is not None
    if mine.error:
        show_error(text, mine.error, "file")
        if mine.draft:
            st.caption(text("still_loaded"))


def uploaded(label: str, key: str, earlier_id: str | None) -> UploadedFile | None:
    """The widget returns a copy. The session's file shares its bytes with the server's."""
    if not st.file_uploader(label, key=key):
        return None
    file: UploadedFile = st.session_state[key]
    if earlier_id and earlier_id != file.file_id:
        room.release(earlier_id)
    return file


def show_error(text: Text, error: Remark, place: str) -> None:
    with st.container(border=True, key=f"table-error-{place}", gap="xsmall"):
        st.markdown(f":material/error: **{text('cannot_use')}**")
        st.text(text(f"error.{error.code}", **error.values).replace(BLANK, text("blank")))
