"""The notice that a learner's table is waiting for its turn."""

from typing import Any

import streamlit as st


def announce_waits(container: Any, words: str) -> None:
    notice, is_shown = container.container(key="waiting").empty(), False

    def show(is_waiting: bool) -> None:
        nonlocal is_shown
        if is_waiting and not is_shown:
            notice.info(words, icon=":material/hourglass_top:")
        elif is_shown and not is_waiting:
            notice.empty()
        is_shown = is_waiting

    st.session_state["show_waiting"] = show
