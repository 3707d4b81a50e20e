"""Results shared by all visitors. Many who ask for the same one at once cause one fit."""

import gc
from collections.abc import Callable
from typing import Any

import sklearn
import streamlit as st
from threadpoolctl import threadpool_limits

threadpool_limits(1, user_api="blas")  # NumPy was loaded before this package could ask for one
gc.freeze()  # the libraries' objects live for ever, so the collector need not keep visiting them


# Results are pickled, so each visitor gets a copy of plain arrays and no model is ever shared.
@st.cache_data(max_size="150MB", show_spinner=False)
def shared(key: str, _compute: Callable[[], Any]) -> Any:
    return computed(_compute)


@st.cache_data(max_size="30MB", show_spinner=False, scope="session")
def private(key: str, _compute: Callable[[], Any]) -> Any:
    """For whatever comes from a learner's own table."""
    return computed(_compute)


def computed(compute: Callable[[], Any]) -> Any:
    # Checking the same inputs again for every tree of a forest takes longer than growing it.
    with sklearn.config_context(skip_parameter_validation=True, assume_finite=True):
        return compute()
