"""The few settings that hold for the whole server process."""

import os
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from uuid import uuid4

import streamlit as st
from starlette.formparsers import MultiPartParser
from threadpoolctl import threadpool_limits

from ensemble_core.tables.limits import MOST_BYTES

# When a file is edited, Streamlit imports our modules again but keeps its caches. Giving this
# to a cached function keeps what the old code made from being used by the new code.
CODE_VERSION = uuid4().hex


@st.cache_resource(show_spinner=False)
def prepare_process() -> None:
    # Fits are small and learners are many, so threads inside a fit only get in each other's way.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    import_module("scipy.linalg")  # it brings a second BLAS, which the next lines must find
    # threadpoolctl keeps its caller's thread for ever, and a script's thread holds its visitor.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(threadpool_limits, 1, user_api="blas").result()
    # By default, the web server writes an upload of over 1 MB to a temporary file.
    MultiPartParser.spool_max_size = 2 * MOST_BYTES
