"""What surrounds every page: the language, the style sheet and the browser's history."""

from functools import cache
from pathlib import Path

import streamlit as st

from pages.ui import link
from pages.ui.text import LANGUAGES, Text

HERE = Path(__file__).parent
SCRIPTS = [f"browser/{name}.js" for name in ("markup", "address", "scrolling", "taking", "frame")]


@cache
def asset(*names: str) -> str:
    return "\n".join((HERE / name).read_text(encoding="utf-8") for name in names)


def begin_run() -> None:
    asked = st.query_params.get("lang", "").lower()
    if "language" not in st.session_state:
        browser = "ja" if (st.context.locale or "").lower().startswith("ja") else "en"
        st.session_state["language"] = asked if asked in LANGUAGES else browser


def has_begun() -> bool:
    return "language" in st.session_state


def language() -> str:
    return str(st.session_state["language"])


def switch_language() -> None:
    st.session_state["language"] = st.session_state["language-switch"] or language()


def show(text: Text, can_focus: bool, is_focused: bool) -> None:
    with st.container(key="frame", gap=None):
        st.html(f"<style>{asset('browser/frame.css')}</style>")
        data = {
            "language": language(),
            "view": link.view(),
            "canFocus": can_focus,
            "isFocused": is_focused,
            "words": {
                name: text(f"share.{name}") for name in ("page", "slide", "copied", "waiting")
            },
        }
        component = st.components.v2.component(
            "frame", html=asset("browser/frame.html"), js=asset(*SCRIPTS)
        )
        component(data=data, key="browser")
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
