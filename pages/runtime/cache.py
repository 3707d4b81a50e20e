"""Remembered results. Many visitors who ask for the same one at once cause one fit."""

from collections.abc import Callable
from functools import partial
from typing import Any

import sklearn
import streamlit as st

from pages.runtime.fit_queue import FitQueue

QUEUE = FitQueue()


# Results are pickled, so each visitor gets a copy of plain arrays and no model is ever shared.
@st.cache_data(max_size="64MB", show_spinner=False)
def shared(key: str, _compute: Callable[[], Any], _on_miss: Callable[[], float]) -> Any:
    """`_on_miss` returns the time at which the visitor asked."""
    return QUEUE.run(key.partition("(")[0], partial(unchecked, _compute), _on_miss())


@st.cache_data(max_size="30MB", show_spinner=False, scope="session")
def private(key: str, _compute: Callable[[], Any], _on_miss: Callable[[], float]) -> Any:
    """For whatever comes from a learner's own table. It may be slow, so it blocks no queue."""
    _on_miss()
    return unchecked(_compute)


def unchecked(compute: Callable[[], Any]) -> Any:
    # Checking the same inputs again for every tree of a forest takes longer than growing it.
    with sklearn.config_context(skip_parameter_validation=True, assume_finite=True):
        return compute()
