"""The thread that fits. A fit that has started always runs to its end."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

PATIENCE = 1.0  # seconds; a shorter fit is always waited for, since the next run may want it too
PAUSE = 0.2  # seconds between two asks whether a fit is still wanted


class Worker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)

    def run(self, compute: Callable[[], Any], check: Callable[[], Any]) -> Any:
        """If `check` raises, the caller stops waiting, and the fit goes on alone."""
        future = self._thread.submit(compute)
        try:
            wait([future], PATIENCE)
            while not future.done():
                check()
                wait([future], PAUSE)
        finally:
            future.cancel()  # only if it has not started
        return future.result()
