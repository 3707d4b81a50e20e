"""The thread that fits, and a way to end a fit that nobody waits for."""

import ctypes
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Lock, get_ident
from typing import Any

PATIENCE = 1.0  # seconds; a shorter fit always ends, since the visitor's next run may want it too
PAUSE = 0.2  # seconds between two asks whether a fit is still wanted


class Abandoned(BaseException):
    """Not an Exception, so that no library takes it for a failure of its own."""


class Worker:
    def __init__(self) -> None:
        # Always the same thread, because the allocator keeps a pool of memory for each.
        self._thread = ThreadPoolExecutor(1)

    def run(self, compute: Callable[[], Any], check: Callable[[], Any]) -> Any:
        """If `check` raises, the work ends at its next line of Python."""
        work = Stoppable(compute)
        future = self._thread.submit(work)
        try:
            wait([future], PATIENCE)
            while not future.done():
                check()
                wait([future], PAUSE)
        except BaseException:
            work.stop()
            raise
        return future.result()


class Stoppable:
    """The libraries share no way to stop a fit, but all return to Python after each tree."""

    def __init__(self, compute: Callable[[], Any]) -> None:
        self._compute, self._lock, self._is_stopped = compute, Lock(), False
        self._thread: int | None = None

    def __call__(self) -> Any:
        try:
            with self._lock:
                if self._is_stopped:
                    return None
                self._thread = get_ident()
            return self._compute()
        finally:
            with self._lock:
                self._thread = None
            # A stop that came too late lands in this call, and not in the next fit. Taking it
            # back with a null exception would hang any profiler or debugger on Python 3.11.
            (lambda: None)()

    def stop(self) -> None:
        with self._lock:
            self._is_stopped = True
            if self._thread:
                thread, exception = ctypes.c_ulong(self._thread), ctypes.py_object(Abandoned)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, exception)
