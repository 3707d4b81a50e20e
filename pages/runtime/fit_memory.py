"""How much memory one fit on a learner's table may take, since all visitors share the process."""

from collections.abc import Callable
from typing import Any

import psutil

from ensemble_core.tables.limits import MEGABYTE
from pages.runtime.process import give_back_memory
from pages.runtime.room import ROOM

FIT_ROOM = 2.5 * ROOM
SLACK = 30 * MEGABYTE


class FitTooLarge(Exception):
    pass


def resident() -> int:
    return int(psutil.Process().memory_info().rss)


class Watched:
    """A model's size depends on the data as well as the sliders, so it is watched as it grows."""

    def __init__(self, fit: Callable[[], Any]) -> None:
        self._fit = fit
        self._start: int | None = None

    def __call__(self) -> Any:
        self._start = resident()
        try:
            return self._fit()
        finally:
            if resident() - self._start > SLACK:  # or the next fit would use it again unseen
                give_back_memory()

    def check(self) -> None:
        if self._start and resident() - self._start > FIT_ROOM:
            raise FitTooLarge
