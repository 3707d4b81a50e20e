"""Work that may take a while: it shows its progress, can be stopped, and outlives the run."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from pages.runtime.cache import fit_in_turn
from pages.runtime.fit_memory import FitTooLarge
from pages.ui.page import Page

Result = TypeVar("Result")
Report = Callable[[float], Any]  # takes the share that is done


@dataclass
class Job:
    key: Any
    is_wanted: bool
    result: Any = None
    is_too_large: bool = False


def job(
    page: Page,
    name: str,
    key: Any,
    work: Callable[[Report], Result],
    starts_at_once: bool = False,
    notices: Any = None,
    **values: Any,
) -> Result | None:
    """The result for this `key`, once there is one. The words are `button.` and `status.<name>`.

    `work` should compute through `page.runs.run` or in a turn, where a press of Stop can end it.
    A job in a narrow place can name a wider one for its `notices`.
    """
    place = f"job.{page.slug}.{name}"
    if place not in st.session_state or st.session_state[place].key != key:
        st.session_state[place] = Job(key, starts_at_once)
    mine: Job = st.session_state[place]
    area, switch = st.empty(), partial(setattr, mine, "is_wanted")
    if mine.result is None and mine.is_wanted:
        with area.container(horizontal=True, vertical_alignment="center"):
            st.button(page.text("button.stop"), f"{place}.stop", on_click=switch, args=(False,))
            bar = st.progress(0.0, label := page.text(f"status.{name}"))

        def report(done: float) -> None:
            bar.progress(done, label)
            page.runs.let_others_in()

        try:
            mine.result, mine.is_too_large = work(report), False
        except FitTooLarge:
            mine.is_wanted, mine.is_too_large = False, True
        area.empty()
    if mine.result is None and not mine.is_wanted:
        label = page.text(f"button.{name}", **values)
        area.button(label, name, on_click=switch, args=(True,), type="primary")
        if mine.is_too_large:
            with notices or nullcontext():
                page.notice("too_large")
    result: Result | None = mine.result
    return result


def in_one_turn(
    work: Callable[[Report], Result], report: Report, take_turn: Callable[..., Any] = fit_in_turn
) -> Result:
    """For uncached work that reports as it goes. Only this thread may draw its progress."""
    done = [0.0]
    result: Result = take_turn(partial(work, done.append), meanwhile=lambda: report(done[-1]))
    return result
