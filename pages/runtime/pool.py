"""The workers, which all visitors share. Work is done in the order in which it was asked for."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from queue import SimpleQueue
from threading import Lock
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import streamlit as st

from pages.runtime import limits
from pages.runtime.process import CODE_VERSION
from pages.runtime.worker import Abandoned, Worker

PAUSE = 0.2  # seconds between two updates to a page that waits


@dataclass
class Task:
    """One piece of work. It is wanted for as long as a run of some page waits for it."""

    waiters: set[object]
    done: float = 0.0  # the share of it
    future: Future[Any] = field(init=False)


class Status(NamedTuple):
    done: float  # the share of all the work that was asked for
    is_queued: bool  # none of it is running


class Pool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._threads = ThreadPoolExecutor(size)  # each one looks after a busy worker
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        for _ in range(size):
            self._idle.put(Worker())
        self._tasks: WeakValueDictionary[str, Task] = WeakValueDictionary()
        self._lock = Lock()

    def results(
        self, works: Mapping[str, Callable[[], Any]], meanwhile: Callable[[Status], Any]
    ) -> Iterator[tuple[str, Any]]:
        """Each key with its result, as they finish. If `meanwhile` raises, the rest is abandoned.

        A caller gets one place in the queue for each worker, so a long list holds nobody up.
        """
        waiter = object()
        left = list(works)
        tasks: dict[str, Task] = {}
        try:
            while left:
                for key in left[: self._size]:
                    tasks[key] = tasks.get(key) or self._join(key, works[key], waiter)
                wait([task.future for task in tasks.values()], PAUSE, FIRST_COMPLETED)
                for key in [key for key in tasks if tasks[key].future.done()]:
                    future = tasks.pop(key).future
                    # If it was given up just as we joined it, the next pass asks for it again.
                    if not isinstance(future.exception(), Abandoned):
                        left.remove(key)
                        yield key, future.result()
                done = len(works) - len(left) + sum(task.done for task in tasks.values())
                is_queued = bool(tasks) and not any(t.future.running() for t in tasks.values())
                meanwhile(Status(done / len(works), is_queued))
        finally:
            for task in tasks.values():
                task.waiters.discard(waiter)

    def _join(self, key: str, work: Callable[[], Any], waiter: object) -> Task:
        """Work that is already under way, such as from the visitor's last run, is not repeated."""
        with self._lock:
            if (task := self._tasks.get(key)) and not task.future.done():
                task.waiters.add(waiter)
            else:
                task = self._tasks[key] = Task({waiter})
                task.future = self._threads.submit(self._run, task, work)
            return task

    def _run(self, task: Task, work: Callable[[], Any]) -> Any:
        def note(done: float) -> None:
            task.done = done

        worker = self._idle.get()
        try:
            return worker.run(work, lambda: bool(task.waiters), note)
        finally:
            self._idle.put(worker)


def pool() -> Pool:
    """The first call starts the workers, and does not wait for them."""
    return pool_for(CODE_VERSION)


@st.cache_resource(max_entries=1, show_spinner=False)
def pool_for(code_version: str) -> Pool:
    return Pool(limits.WORKERS)
