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
PAUSE = 0.2  # seconds between two asks whether a waiting fit is still wanted


class FitQueue:
    def __init__(self) -> None:
        self.waiting: list[float] = []  # when each fit in the queue was asked for
        self._is_busy = False
        self._changed = Condition()
        self._seconds: dict[
            str | None, float
        ] = {}  # the most that each kind of work has needed of late
        # Always the same thread, because the allocator keeps a pool of memory for each.
        self._thread = ThreadPoolExecutor(1)

    def run(
        self,
        kind: str | None,
        compute: Callable[[], Any],
        asked_at: float,
        check: Callable[[bool], Any],
    ) -> Any:
        """The earliest `asked_at` goes first, so a page that needs five fits waits only once.

        `check(is_waiting)` is called while the fit waits, and before it starts. It raises if
        nobody wants the result any more. Work of a `kind` that has been quick does not queue.
        """
        if kind and self._seconds.get(kind, math.inf) < TOO_QUICK_TO_QUEUE:
            return self._timed(kind, compute)
        self._wait_for_turn(asked_at, check)
        try:
            check(False)
            return self._thread.submit(self._timed, kind, compute).result()
        finally:
            with self._changed:
                self._is_busy = False
                self._changed.notify_all()

    def _wait_for_turn(self, asked_at: float, check: Callable[[bool], Any]) -> None:
        def is_next() -> bool:
            return not self._is_busy and asked_at == min(self.waiting)

        with self._changed:
            self.waiting.append(asked_at)
        try:
            while True:
                with self._changed:
                    if self._changed.wait_for(is_next, PAUSE):
                        self._is_busy = True
                        return
                check(True)
        finally:
            with self._changed:
                self.waiting.remove(asked_at)
                self._changed.notify_all()

    def _timed(self, kind: str | None, compute: Callable[[], Any]) -> Any:
        began = time.thread_time()
        result = compute()
        self._seconds[kind] = max(time.thread_time() - began, 0.8 * self._seconds.get(kind, 0))
        return result
