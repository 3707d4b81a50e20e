"""Work that may take a while: it shows its progress, can be stopped, and outlives the run."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from pages.runtime.runs import Report
from pages.runtime.worker import WorkerFailed
from pages.ui.page import Page

Result = TypeVar("Result")


@dataclass
class Job:
    key: Any
    is_wanted: bool
    result: Any = None
    failure: str | None = None  # why the last try was lost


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

    `work` should compute through `page.runs.run_long`, where a press of Stop can end it.
    A job in a narrow place can name a wider one for its `notices`.
    """
    place = f"job.{page.slug}.{name}"
    state = page.runs.state
    if place not in state or state[place].key != key:
        state[place] = Job(key, starts_at_once)
    mine: Job = state[place]
    area = st.empty()
    switch = partial(setattr, mine, "is_wanted")
    if mine.result is None and mine.is_wanted:
        mine.failure = None
        with area.container(horizontal=True, vertical_alignment="center"):
            st.button(page.text("button.stop"), f"{place}.stop", on_click=switch, args=(False,))
            bar = st.progress(0.0, label := page.text(f"status.{name}"))

        def report(done: float) -> None:
            bar.progress(min(done, 1.0), label)
            page.runs.let_others_in()

        try:
            mine.result = work(report)
        except WorkerFailed as failure:
            mine.is_wanted = False
            mine.failure = failure.cause
        area.empty()
    if mine.result is None and not mine.is_wanted:
        label = page.text("button.try_again" if mine.failure else f"button.{name}", **values)
        area.button(label, name, on_click=switch, args=(True,), type="primary")
        if mine.failure:
            with notices or nullcontext():
                page.notice(f"failed.{mine.failure}")
    result: Result | None = mine.result
    return result


def part_of(report: Report, at: int, parts: int) -> Report:
    """The report for one of so many equal parts of a job."""
    return lambda done: report((at + done) / parts)


def has_failed(page: Page, name: str) -> bool:
    return bool(page.runs.state[f"job.{page.slug}.{name}"].failure)
