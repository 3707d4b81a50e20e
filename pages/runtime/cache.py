"""Results on the built-in tables, which all visitors share. Nothing from an upload comes here."""

import math
import time
from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.runtime import limits
from pages.runtime.fit_queue import FitQueue
from pages.runtime.process import CODE_VERSION
from pages.runtime.worker import without_input_checks

QUEUE = FitQueue()
TOO_QUICK_TO_QUEUE = 0.03  # seconds
SECONDS: dict[str, float] = {}  # the most that each function has needed of late


def shared(key: str, compute: Callable[[], Any]) -> Any:
    """Many visitors who ask for the same key at once cause one call of `compute`."""
    return cached(key, CODE_VERSION, compute)


# Results are pickled, so each visitor gets a copy of plain arrays and no model is ever shared.
@st.cache_data(max_size=f"{limits.SHARED_CACHE_MB}MB", show_spinner=False)
def cached(key: str, code_version: str, _compute: Callable[[], Any]) -> Any:
    return _compute()


def recall(key: str) -> Any:
    """The result for this key. Raises KeyError if the cache does not hold it."""

    def missing() -> None:
        raise KeyError(key)

    return shared(key, missing)


def remember(key: str, result: Any) -> None:
    shared(key, lambda: result)


def in_turn(name: str, compute: Callable[[], Any], asked_at: float) -> Any:
    """Compute in the server. Unless functions of this name are very quick, wait for a turn."""

    def timed() -> Any:
        began = time.thread_time()
        result = without_input_checks(compute)
        SECONDS[name] = max(time.thread_time() - began, 0.8 * SECONDS.get(name, 0))
        return result

    if SECONDS.get(name, math.inf) < TOO_QUICK_TO_QUEUE:
        return timed()
    return QUEUE.run(timed, asked_at, stop_if_superseded)


def stop_if_superseded() -> None:
    """At any use of the session, Streamlit ends a run whose visitor has moved on or left."""
    st.session_state.get("language")
