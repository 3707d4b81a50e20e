"""The lines that say which model a page is about, and what is not in use and why."""

import streamlit as st

from pages.own_table.decisions import all_decisions, decisions
from pages.own_table.model_words import model_name
from pages.own_table.uploads import Upload
from pages.ui.page import Page
from pages.ui.text import Text


def name_the_model(page: Page, upload: Upload) -> None:
    text = Text(page.text.language, "compare")
    decided = decisions(upload)
    st.markdown(text("your_model", model=model_name(text, decided.recipe)))
    kept = decided.thresholds.get(decided.without_threshold)
    if kept and kept.goal != upload.choices.goal:
        st.caption(text("threshold.other_goal"))
    if decided.thresholds and not kept:
        model, (threshold, _) = list(decided.thresholds.items())[-1]
        st.caption(text("threshold.other_model", at=threshold.at, model=model_name(text, model)))
    others = (each for each in all_decisions().values() if each is not decided)
    if not decided.is_chosen and any(each.tuning or each.thresholds for each in others):
        st.caption(text("other_table"))
