"""Every setting that holds for the whole server process."""

import os
from concurrent.futures import ThreadPoolExecutor

import pyarrow
from starlette.formparsers import MultiPartParser
from threadpoolctl import threadpool_limits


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
