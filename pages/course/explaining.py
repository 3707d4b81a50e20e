"""Explain it in a minute: the learner writes, and then compares with a model answer."""

import streamlit as st

from pages.ui.controls import showing_value
from pages.ui.drafts import keep_draft
from pages.ui.memory import memory
from pages.ui.navigation import link_to
from pages.ui.page import Page

TAUGHT_IN = {
    "tree": "tree",
    "voting": "voting",
    "bagging": "bagging",
    "forest": "forest",
    "adaboost": "adaboost",
    "gbdt": "gbdt",
    "xgboost": "xgboost_gain",
    "lightgbm": "lightgbm_leaves",
    "stacking": "stacking",
}
MOST_LETTERS = 2000


def explain_in_a_minute(page: Page) -> None:
    method = page.controls.menu("method", list(TAUGHT_IN), "bagging", width=300)
    text = page.text
    fact = f"explained.{method}"
    written = memory().get(fact) or ""
    # The stored words are in the key, so that the field shows them when they arrive or change.
    key = f"{fact}.{hash(written)}"
    with st.form(fact, border=False):
        st.text_area(text(f"ask.{method}"), written[:MOST_LETTERS], 160, MOST_LETTERS, key)
        keep_draft(fact, str(memory().facts[fact].time if written else ""))
        is_pressed = st.form_submit_button(
            text("button.compare"), on_click=lambda: memory().note(fact, st.session_state[key])
        )
    if not written.strip():
        if is_pressed:
            page.notice("write_first")
        return
    answer, *points = text(f"model.{method}").split("\n- ")
    with st.container(border=True, gap="xsmall"):
        st.markdown(f"**{text('model_answer')}** {answer}\n\n**{text('tick')}**")
        for number, point in enumerate(points):
            tick(point, f"ticked.{method}.{number}")
        link_to(TAUGHT_IN[method], icon=":material/school:")


def tick(label: str, fact: str) -> None:
    def note() -> None:
        memory().note(fact, "1" if st.session_state[fact] else "")

    is_ticked = bool(memory().get(fact))
    st.checkbox(
        label, key=fact, on_change=note, **showing_value(fact, is_ticked, {"value": is_ticked})
    )
