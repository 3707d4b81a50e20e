"""A second try at each question that was answered wrongly."""

import streamlit as st

from pages.course import quiz
from pages.course.progress import LESSONS
from pages.ui.navigation import link_to, name_of
from pages.ui.page import Page
from pages.ui.text import Text


def second_tries(page: Page) -> None:
    # The list is drawn up on arrival, so that a question put right stays to show its explanation.
    if page.link.has_just_arrived:
        in_order = sorted(quiz.missed(), key=lambda asked: (LESSONS.index(asked[0]), asked[1]))
        st.session_state["review"] = st.session_state.get("review", (0,))[0] + 1, in_order
    sitting, listed = st.session_state["review"]
    page.say("again" if listed else "nothing_missed", count=len(listed))
    for slug, number in listed:
        text, lead = Text(page.text.language, slug), f"{name_of(slug)} Q{number}."
        if quiz.question(text, (slug, number), lead, sitting) is False:
            link_to(slug, page.text("back_to", name=name_of(slug)), icon=":material/arrow_back:")
