"""Fits take turns.

Python runs one thread at a time, so thirty fits at once would starve every page, even those whose
results are cached. A second process would help, but its libraries alone take 150 MB.
"""

from collections.abc import Callable
from functools import partial
from threading import Condition
from typing import Any

from pages.runtime.worker import PAUSE, Worker


class FitQueue:
    def __init__(self) -> None:
        self.waiting: list[float] = []  # when each fit in the queue was asked for
        self._is_busy, self._changed, self._worker = False, Condition(), Worker()

    def run(self, compute: Callable[[], Any], asked_at: float, check: Callable[[bool], Any]) -> Any:
        """The earliest `asked_at` goes first, so a page that needs five fits waits only once.

        `check(is_waiting)` is called while the fit waits, before it starts and while it runs. It
        raises if nobody wants the result any more.
        """
        self._wait_for_turn(asked_at, check)
        try:
            check(False)
            return self._worker.run(compute, partial(check, False))
        finally:
            with self._changed:
                self._is_busy = False
                self._changed.notify_all()

    def wait_for_a_lull(self) -> None:
        """Briefly, so that a busy queue cannot hold up the caller for long."""
        with self._changed:
            self._changed.wait_for(lambda: not self._is_busy, PAUSE)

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
