"""What surrounds every page: the language, the style sheet, history and the progress record."""

from typing import Any

import streamlit as st

from pages.ui import link
from pages.ui.assets import asset, script
from pages.ui.memory import memory
from pages.ui.site_map import Entry
from pages.ui.text import LANGUAGES, Text


def begin_run() -> None:
    asked = st.query_params.get("lang", "").lower()
    if "language" not in st.session_state:
        browser = "ja" if (st.context.locale or "").lower().startswith("ja") else "en"
        st.session_state["language"] = asked if asked in LANGUAGES else browser
        st.session_state["is_language_guessed"] = asked not in LANGUAGES


def has_begun() -> bool:
    return "language" in st.session_state


def language() -> str:
    return str(st.session_state["language"])


def switch_language() -> None:
    st.session_state["language"] = st.session_state["language-switch"] or language()
    st.session_state["is_language_guessed"] = False
    memory().note("language", language())


def take_record() -> None:
    if told := st.session_state["browser"].get("record"):
        had_drawing = "drawing" in memory().facts
        memory().take(told)
        if had_drawing and "drawing" not in memory().facts:  # the record has been erased
            st.session_state.pop("drawing", None)
            link.forget_everywhere("points")
        if st.session_state.pop("is_language_guessed", False):
            stored = memory().get("language")
            st.session_state["language"] = stored if stored in LANGUAGES else language()


def show(text: Text, entry: Entry, is_focused: bool) -> Any:
    """Returns its container, which takes up no room."""
    with (container := st.container(key="frame", gap=None)):
        sheets = (asset(f"browser/{name}.css") for name in ("frame", "sliders", "story"))
        st.html(f"<style>{''.join(sheets)}</style>")
        data = {
            "language": language(),
            "view": link.view(),
            "canFocus": entry.is_live,
            "isFocused": is_focused,
            "words": text.group("frame")
            | {name: text(f"stage.{name}") for name in ("play", "pause")},
        }
        component = st.components.v2.component(
            "frame", html=asset("browser/frame.html"), js=script("browser", "frame")
        )
        component(data=data, key="browser", on_record_change=take_record)
        st.session_state["language-switch"] = language()
        st.segmented_control(
            "Language / 言語",
            list(LANGUAGES),
            format_func=LANGUAGES.__getitem__,
            required=True,
            key="language-switch",
            on_change=switch_language,
            label_visibility="collapsed",
        )
    return container
