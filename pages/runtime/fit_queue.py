"""Fits take turns.

Python runs one thread at a time, so thirty fits at once would starve every page, even those whose
results are cached. A second process would help, but its libraries alone take 150 MB.
"""

import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Condition
from typing import Any

TOO_QUICK_TO_QUEUE = 0.03  # seconds


class FitQueue:
    def __init__(self) -> None:
        self.waiting: list[float] = []  # when each fit in the queue was asked for
        self._is_busy = False
        self._changed = Condition()
        self._seconds: dict[str, float] = {}  # the most that each kind of work has needed of late
        # Always the same thread, because the allocator keeps a pool of memory for each.
        self._thread = ThreadPoolExecutor(1)

    def run(self, kind: str, compute: Callable[[], Any], asked_at: float) -> Any:
        """The earliest `asked_at` goes first, so a page that needs five fits waits only once."""
        if self._seconds.get(kind, math.inf) < TOO_QUICK_TO_QUEUE:
            return self._timed(kind, compute)
        with self._changed:
            self.waiting.append(asked_at)
            self._changed.wait_for(lambda: not self._is_busy and asked_at == min(self.waiting))
            self.waiting.remove(asked_at)
            self._is_busy = True
        try:
            return self._thread.submit(self._timed, kind, compute).result()
        finally:
            with self._changed:
                self._is_busy = False
                self._changed.notify_all()

    def _timed(self, kind: str, compute: Callable[[], Any]) -> Any:
        began = time.thread_time()
        result = compute()
        self._seconds[kind] = max(time.thread_time() - began, 0.8 * self._seconds.get(kind, 0))
        return result
