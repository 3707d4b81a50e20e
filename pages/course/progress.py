"""The whole course in order, with what each page needs and takes, and what is finished."""

from itertools import groupby

import streamlit as st

from pages.course import quiz
from pages.course.outline import COURSE, Entry
from pages.ui.navigation import link_to, name_of
from pages.ui.page import Page
from pages.ui.text import Text, page_passages

LESSONS = [entry.slug for entry in COURSE if entry.is_lesson]


def progress(page: Page) -> None:
    page.say("progress", done=sum(map(quiz.is_finished, LESSONS)), lessons=len(LESSONS))


def course_map(page: Page) -> None:
    progress(page)
    with st.container(key="course-map", gap="xsmall"):
        for part, entries in groupby(COURSE[1:], key=lambda entry: entry.part):
            st.subheader(page.text(f"part.{part}"), anchor=False)
            for entry in entries:
                link_to(entry.slug, described(page.text, entry))


def described(text: Text, entry: Entry) -> str:
    facts = [text("map.minutes", minutes=entry.minutes)]
    if entry.needs:
        facts.append(text("map.needs", names=" / ".join(map(name_of, entry.needs))))
    if quiz.is_finished(entry.slug):
        facts.insert(0, text("map.finished"))
    number = f"{LESSONS.index(entry.slug) + 1}. " if entry.is_lesson else ""
    blurb = page_passages(text.language, entry.slug)["blurb"]
    return f"**{number}{name_of(entry.slug)}** {blurb} *{' · '.join(facts)}*"
