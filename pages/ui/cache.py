"""Remembered results. Many visitors who ask for the same one at once cause one fit."""

import gc
from collections.abc import Callable
from functools import partial
from typing import Any

import pyarrow
import sklearn
import streamlit as st
from threadpoolctl import threadpool_limits

from pages.ui.fit_queue import FitQueue

threadpool_limits(1, user_api="blas")  # NumPy was loaded before this package could ask for one
# Arrow's own allocator keeps megabytes for each thread, and each rerun has a new thread.
pyarrow.set_memory_pool(pyarrow.system_memory_pool())
gc.freeze()  # the libraries' objects live for ever, so the collector need not keep visiting them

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
