"""Notebooks in which the learner writes an algorithm. docs/workbooks.md says how to add one."""

from functools import partial

import streamlit as st

from pages.course.workbooks.writing import WORKBOOKS, workbook
from pages.ui.page import Page
from pages.ui.text import Text


def offer_workbook(page: Page) -> None:
    if page.slug not in WORKBOOKS:
        return
    text = Text(page.text.language, "workbooks/shared")
    st.subheader(text("offer.heading"), anchor=False)
    st.markdown(text("offer"))
    with page.row():
        for name in ("workbook", "solution"):
            st.download_button(
                text(f"button.{name}"),
                partial(workbook, page.slug, text.language, is_solved=name == "solution"),
                file_name=f"ensemble_lab_{page.slug}_{name}.ipynb",
                mime="application/octet-stream",
                icon=":material/download:",
                on_click="ignore",
            )
