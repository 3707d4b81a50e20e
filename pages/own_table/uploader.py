"""Taking a file from the learner, and showing it with a ✕ that removes it.

Streamlit's uploader is emptied as soon as its file is taken. It would otherwise lose that file
both to its own ✕ and to the choice of an oversized one, and the page could not tell which.
"""

from typing import NamedTuple
from uuid import uuid4

import streamlit as st

from pages.runtime import limits
from pages.runtime.visits import current_visit


class GivenFile(NamedTuple):
    id: str
    name: str
    data: bytes


def largest_file_mb() -> int:
    return min(limits.LARGEST_FILE_MB, int(st.get_option("server.maxUploadSize")))


def take_file(label: str, place: str) -> GivenFile | None:
    """Show an uploader. Returns a file once, in the run in which it arrives."""
    visit = current_visit()
    given = None
    keys = visit.state.setdefault("uploaders", {})
    if place in keys and (file := st.session_state.get(keys[place])):
        given = GivenFile(file.file_id, file.name, file.getvalue())
        visit.session.forget_file(file.file_id)
        del keys[place]
    key = keys.setdefault(place, f"upload.{place}.{uuid4().hex}")
    st.file_uploader(label, key=key, max_upload_size=largest_file_mb())
    return given


def is_crossed_out(filename: str, label: str, place: str) -> bool:
    """Show a file that is loaded. Returns whether its ✕ was pressed."""
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.text(filename, width="stretch")
        return st.button(label, f"upload.remove.{place}", icon=":material/close:")
