"""Ways into the course: where to go on, the short route, and every page with what is done."""

from itertools import groupby
from urllib.parse import parse_qsl

import streamlit as st

from pages.course import progress
from pages.course.outline import LESSONS, MAIN_LINE, number_of, sittings
from pages.ui.memory import memory, storage_note
from pages.ui.navigation import link_to, name_of
from pages.ui.page import Page
from pages.ui.site_map import COURSE, Entry
from pages.ui.step_link import LAB
from pages.ui.text import Text, page_passages


def tally(page: Page) -> None:
    if memory().has_arrived:
        page.say(
            "progress",
            done=sum(map(progress.is_finished, LESSONS)),
            lessons=len(LESSONS),
            storage=storage_note(page.text),
        )


def where_next() -> tuple[str, dict[str, str]]:
    """The last place, or after a lesson that is done, the next on the main line that is not."""
    last, _, query = (memory().get("place") or "").partition("?")
    if last in LESSONS and not progress.is_worked_through(last):
        return last, {"at": LAB} | dict(parse_qsl(query))  # an older record names no step
    after = LESSONS.index(last) if last in LESSONS else 0
    onward = LESSONS[after:] + LESSONS[:after]
    left = [slug for slug in onward if not progress.is_worked_through(slug)]
    main = [entry.slug for entry in MAIN_LINE]
    return next((slug for slug in left if slug in main), left[0] if left else "compare"), {}


def way_in(page: Page) -> None:
    with page.beside_title, st.container(key="way-in", horizontal=True, width="content"):
        if not memory().has_arrived:
            return
        slug, settings = where_next()
        is_new = slug == LESSONS[0] and not settings
        label = page.text("start" if is_new else "continue", name=name_of(slug))
        link_to(slug, label, query_params=settings, icon=":material/play_arrow:")
        if progress.answered():
            count = len(progress.due())
            link_to("review", page.text("due" if count else "none_due", count=count))


def course_map(page: Page) -> None:
    tally(page)
    page.say("route")
    with st.container(key="route", horizontal=True):
        for number, entries in enumerate(sittings(), start=1):
            with st.container(border=True, gap="small", width=240):
                page.caption("sitting", number=number, minutes=sum(e.minutes for e in entries))
                for entry in entries:
                    link_to(entry.slug, name_of(entry.slug) + " ✓" * is_done(entry))
    with st.container(key="course-map", gap="xsmall"):
        for part, in_part in groupby(COURSE[1:], key=lambda entry: entry.part):
            st.subheader(page.text(f"part.{part}"), anchor=False)
            for entry in in_part:
                link_to(entry.slug, described(page.text, entry))


def is_done(entry: Entry) -> bool:
    return entry.is_lesson and progress.is_finished(entry.slug)


def described(text: Text, entry: Entry) -> str:
    marks = {
        "finished": is_done(entry),
        "won": f"won.{entry.slug}" in memory().facts,
        "optional": entry.is_lesson and entry not in MAIN_LINE,
        "minutes": True,
        "needs": entry.needs,
    }
    values = {"minutes": entry.minutes, "names": " / ".join(map(name_of, entry.needs))}
    facts = [text(f"map.{name}", **values) for name, applies in marks.items() if applies]
    number = f"{number_of(entry.slug)}. " if entry.is_lesson else ""
    blurb = page_passages(text.language, entry.slug)["blurb"]
    return f"**{number}{name_of(entry.slug)}** {blurb} *{' · '.join(facts)}*"
