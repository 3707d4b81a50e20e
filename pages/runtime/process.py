"""Every setting that holds for the whole server process."""

import ctypes
import gc
import os
import platform
import sys
import webbrowser
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from importlib import import_module
from threading import Thread

import pyarrow
import streamlit as st
from starlette.formparsers import MultiPartParser
from threadpoolctl import threadpool_limits

GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
M_MMAP_THRESHOLD = -3


def configure() -> None:
    """Call it before scikit-learn is first imported, which is when OpenMP reads its setting."""
    # Fits are small and learners are many, so threads inside a fit only get in each other's way.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    import scipy.linalg  # noqa: F401, it brings a second BLAS, which the next lines must find

    # threadpoolctl keeps its caller's thread for ever, and a script's thread holds its visitor.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(threadpool_limits, 1, user_api="blas").result()
    # Arrow's own allocator keeps megabytes for each thread, and each rerun has a new thread.
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    # The web server would write an upload of over 1 MB to disk. Streamlit still caps the size.
    MultiPartParser.spool_max_size = 2**31
    sys.setswitchinterval(0.001)  # beside a fit, a page waits this long for each of its many turns
    if GLIBC:  # a block of over 1 MB, such as a large table's column, is returned when it is freed
        GLIBC.mallopt(M_MMAP_THRESHOLD, 2**20)


@asynccontextmanager
async def starting(_: object) -> AsyncIterator[None]:
    # A full garbage collection holds up every visitor for 0.1 s, most of it among the libraries'
    # own objects. Those live for ever, and no visitor's are among them yet.
    for library in ("altair", "ensemble_core.methods"):
        import_module(library)
    give_back_memory()
    gc.freeze()
    open_the_browser()
    yield


def open_the_browser() -> None:
    """`streamlit run` does this for a plain script, but not for an `st.App`."""
    if not st.get_option("server.headless"):
        host = (st.get_option("server.address") or "0.0.0.0").replace("0.0.0.0", "localhost")
        path = st.get_option("server.baseUrlPath").strip("/")
        address = f"http://{host}:{st.get_option('server.port')}/{path}"
        Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def give_back_memory() -> None:
    """After work on a large table. An idle process would keep all that it has freed."""
    gc.collect()
    if GLIBC:
        GLIBC.malloc_trim(0)
