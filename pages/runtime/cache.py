"""Remembered results. Many visitors who ask for the same one at once cause one fit."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import sklearn
import streamlit as st

from pages.runtime.fit_memory import Watched
from pages.runtime.fit_queue import FitQueue

# Learners' own tables have a queue apart, so that a long comparison holds up no lesson.
QUEUE, PRIVATE_QUEUE = FitQueue(), FitQueue()
TOO_QUICK_TO_QUEUE = 0.03  # seconds
SECONDS: dict[str, float] = {}  # the most that each function has needed of late


# Results are pickled, so each visitor gets a copy of plain arrays and no model is ever shared.
@st.cache_data(max_size="64MB", show_spinner=False)
def shared(key: str, _compute: Callable[[], Any], _on_miss: Callable[[], float]) -> Any:
    """`_on_miss` returns the time at which the visitor asked."""
    function, asked_at = key.partition("(")[0], _on_miss()

    def timed() -> Any:
        began = time.thread_time()
        result = unchecked(_compute)
        SECONDS[function] = max(time.thread_time() - began, 0.8 * SECONDS.get(function, 0))
        return result

    if SECONDS.get(function, math.inf) < TOO_QUICK_TO_QUEUE:
        return timed()
    return QUEUE.run(timed, asked_at, lambda _: stop_if_superseded())


def stop_if_superseded() -> None:
    """At any use of the session, Streamlit ends a run whose visitor has moved on or left."""
    st.session_state.get("language")


def private(key: str, compute: Callable[[], Any], on_miss: Callable[[], float]) -> Any:
    """For whatever comes from a learner's own table."""
    try:
        return kept_for_the_visit(key, None)
    except LookupError:  # it waits out here, where it can tell the learner so
        result = fit_in_turn(partial(unchecked, compute), on_miss())
    return kept_for_the_visit(key, [result])


@st.cache_data(max_size="30MB", show_spinner=False, scope="session")
def kept_for_the_visit(key: str, _result: list[Any] | None) -> Any:
    if _result is None:
        raise LookupError
    return _result[0]


def in_turn(
    compute: Callable[[], Any], asked_at: float | None = None, meanwhile: Callable[[], Any] = bool
) -> Any:
    """Do private work when its turn comes. The page says how to show that it is waiting."""
    show_waiting = st.session_state["show_waiting"]

    def check(is_waiting: bool) -> None:
        stop_if_superseded()
        show_waiting(is_waiting)
        meanwhile()

    def after_lessons() -> Any:
        QUEUE.wait_for_a_lull()  # side by side, each fit would take twice as long
        return compute()

    return PRIVATE_QUEUE.run(after_lessons, asked_at or time.monotonic(), check)


def fit_in_turn(
    fit: Callable[[], Any], asked_at: float | None = None, meanwhile: Callable[[], Any] = bool
) -> Any:
    """Raises FitTooLarge, and ends the fit, if it outgrows its room."""
    watched = Watched(fit)

    def check() -> None:
        watched.check()
        meanwhile()

    return in_turn(watched, asked_at, check)


def unchecked(compute: Callable[[], Any]) -> Any:
    # Checking the same inputs again for every tree of a forest takes longer than growing it.
    with sklearn.config_context(skip_parameter_validation=True, assume_finite=True):
        return compute()
