"""One worker process. A crash in it costs one job, and killing it gives all its memory back.

It runs on loky, because `multiprocessing` would run the page's script again in the child.
Nothing here imports Streamlit, which the child does not need.
"""

import os
import signal
import time
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from importlib import import_module
from multiprocessing import Pipe
from threading import Thread
from typing import Any, Literal

import loky
import psutil
import sklearn

from ensemble_core.tables.limits import MEGABYTE
from pages.runtime import limits

PAUSE = 0.02  # seconds between two looks at a running job
PATIENCE = 1.5  # seconds; waiting this long for an unwanted job is quicker than a new worker
MOST_LEFT_OVER = 100 * MEGABYTE  # that a worker may keep after a job
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class WorkerFailed(Exception):
    """The job was lost, and may be tried again."""

    def __init__(self, cause: Literal["no_memory", "crashed"]) -> None:
        super().__init__(cause)
        self.cause = cause


class Abandoned(Exception):
    """Nobody wanted the result any more."""


class Worker:
    """Only one thread at a time may use it."""

    def __init__(self) -> None:
        self._start()

    def run(
        self,
        work: Callable[[], Any],
        is_wanted: Callable[[], bool],
        on_progress: Callable[[float], Any],
    ) -> Any:
        """Returns what `work` returns, and raises what it raises."""
        try:
            return self._supervise(work, is_wanted, on_progress)
        except MemoryError:
            self._restart()
            raise WorkerFailed("no_memory") from None
        except (loky.BrokenProcessPool, psutil.NoSuchProcess):
            self._restart()
            raise WorkerFailed("crashed") from None

    def _supervise(
        self,
        work: Callable[[], Any],
        is_wanted: Callable[[], bool],
        on_progress: Callable[[float], Any],
    ) -> Any:
        if is_wanted() and not self._is_alive():  # it died while it was idle
            self._restart()
        if not is_wanted():
            raise Abandoned
        process, idle_size = self._process()
        job = self._executor.submit(without_input_checks, work)
        wanted_at = time.monotonic()
        while not job.done():
            wait([job], PAUSE)
            while self._progress.poll():
                on_progress(self._progress.recv())
            if is_wanted():
                wanted_at = time.monotonic()
            elif time.monotonic() - wanted_at > PATIENCE:
                self._restart()
                raise Abandoned
            if process.status() == psutil.STATUS_ZOMBIE:
                raise psutil.NoSuchProcess(process.pid)
            if not job.done() and own_memory(process) > limits.worker_memory():
                raise MemoryError
        result = job.result()
        if own_memory(process) - idle_size > MOST_LEFT_OVER:
            self._restart()
        return result

    def _start(self) -> None:
        """This returns at once. The child needs about two seconds for its imports."""
        self._progress, self._sender = Pipe(duplex=False)
        self._executor = loky.ProcessPoolExecutor(
            1, initializer=set_up_child, initargs=(self._sender, os.getpid()), env=ONE_THREAD
        )
        self._started = self._executor.submit(pid_and_size)

    def _restart(self) -> None:
        self._executor.shutdown(wait=False, kill_workers=True)
        self._start()

    def _process(self) -> tuple[psutil.Process, int]:
        """The child once it has started, and the memory that it took then."""
        pid, idle_size = self._started.result()
        return psutil.Process(pid), idle_size

    def _is_alive(self) -> bool:
        with suppress(loky.BrokenProcessPool, psutil.NoSuchProcess):
            return bool(self._process()[0].status() != psutil.STATUS_ZOMBIE)
        return False


def own_memory(process: psutil.Process) -> int:
    """Without the libraries' files, which the server has loaded anyway. Only Linux tells those."""
    memory = process.memory_info()
    return int(memory.rss - getattr(memory, "shared", 0))


def without_input_checks(work: Callable[[], Any]) -> Any:
    # Checking the same inputs again for every tree of a forest takes longer than growing it.
    with sklearn.config_context(skip_parameter_validation=True, assume_finite=True):
        return work()


# The rest runs in the child.

progress_sender: Any = None


def report_progress(done: float) -> None:
    """Give this to work that can tell which share of it is done."""
    progress_sender.send(done)


def set_up_child(sender: Any, server_pid: int) -> None:
    global progress_sender
    progress_sender = sender
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends us
    Thread(target=exit_with, args=(server_pid,), daemon=True).start()
    # Lessons are computed in the server, and go first when cores are few.
    psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS if psutil.WINDOWS else 10)
    import_module("ensemble_core.methods")


def exit_with(server_pid: int) -> None:
    """A server that is killed has no chance to stop its workers."""
    with suppress(psutil.NoSuchProcess):
        psutil.Process(server_pid).wait()
    os._exit(0)


def pid_and_size() -> tuple[int, int]:
    return os.getpid(), own_memory(psutil.Process())
