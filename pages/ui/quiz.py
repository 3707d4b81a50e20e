"""Questions to the learner. Answers are kept for the visit, in either language."""

from collections.abc import Sequence

import streamlit as st

from pages.ui.text import Option


def ask(
    key: str, prompt: str, options: Sequence[Option], language: str, inline: bool
) -> Option | None:
    answers: dict[str, int] = st.session_state.setdefault("answers", {})
    widget = f"{key}.{language}"
    if widget not in st.session_state:
        st.session_state[widget] = answers.get(key)
    position = st.radio(
        prompt,
        range(len(options)),
        format_func=lambda position: options[position].label,
        horizontal=inline,
        key=widget,
    )
    if position is None:
        return None
    answers[key] = position
    return options[position]


def mark(is_right: bool, message: str) -> None:
    if is_right:
        st.success(message, icon=":material/check_circle:")
    else:
        st.warning(message, icon=":material/lightbulb:")
