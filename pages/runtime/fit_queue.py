"""The lessons' fits take turns.

Python runs one thread at a time, so thirty fits at once would starve every page, even those whose
results are cached. A fit that has started always runs to its end.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Condition
from typing import Any

PAUSE = 0.2  # seconds between two checks of whether a waiting fit is still wanted


class FitQueue:
    def __init__(self) -> None:
        self.waiting: list[float] = []  # when each fit in the queue was asked for
        self._is_busy = False
        self._changed = Condition()
        # Each run has a new thread, and memory that one thread frees is seldom reused by another.
        self._thread = ThreadPoolExecutor(1)

    def run(self, compute: Callable[[], Any], asked_at: float, check: Callable[[], Any]) -> Any:
        """The earliest `asked_at` goes first, so a page that needs five fits waits only once.

        `check` is called until the fit starts. It raises if nobody wants the result any more.
        """
        self._wait_for_turn(asked_at, check)
        try:
            check()
            return self._thread.submit(compute).result()
        finally:
            with self._changed:
                self._is_busy = False
                self._changed.notify_all()

    def _wait_for_turn(self, asked_at: float, check: Callable[[], Any]) -> None:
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
                check()
        finally:
            with self._changed:
                self.waiting.remove(asked_at)
                self._changed.notify_all()
