"""The pool of worker processes, driven directly."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest

from ensemble_core.tables import TableError, read_table
from ensemble_core.tables.limits import MEGABYTE
from pages.runtime import limits, worker
from pages.runtime.pool import Pool
from pages.runtime.worker import WorkerFailed
from tests.app.troubles import crash, hog, leave_behind, on_cue

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def pool():
    return Pool(1)


def result_of(pool, work, meanwhile=bool, key="work"):
    return dict(pool.results({key: work}, meanwhile))[key]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def abandon_once_begun(pool, work):
    def move_on(status):
        if status.done:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        result_of(pool, work, move_on)


def test_an_error_comes_back_whole_and_the_worker_stays(pool):
    pid = result_of(pool, os.getpid)
    with pytest.raises(TableError) as refusal:
        result_of(pool, partial(read_table, b"", "empty.csv"))
    assert refusal.value.code == "empty" and result_of(pool, os.getpid) == pid != os.getpid()


@pytest.mark.parametrize(("work", "cause"), [(crash, "crashed"), (hog, "no_memory")])
def test_a_failure_costs_one_job_and_not_the_one_behind_it(pool, work, cause, monkeypatch):
    monkeypatch.setattr(limits, "worker_memory", lambda: 300 * MEGABYTE)
    with ThreadPoolExecutor(2) as visitors:
        lost = visitors.submit(result_of, pool, work)
        behind = visitors.submit(result_of, pool, partial(max, 1, 2), key="other")
    assert isinstance(lost.exception(), WorkerFailed) and lost.exception().cause == cause
    assert behind.result() == 2


def test_a_worker_that_died_while_idle_costs_nothing(pool):
    process = psutil.Process(result_of(pool, os.getpid))
    process.kill()
    wait_for(lambda: not process.is_running())
    assert result_of(pool, os.getpid) != process.pid


def test_one_job_does_not_leave_its_memory_to_the_next(pool):
    assert result_of(pool, partial(leave_behind, 1)) == result_of(pool, os.getpid)
    assert result_of(pool, partial(leave_behind, 150)) != result_of(pool, os.getpid)


def test_long_work_that_nobody_waits_for_is_killed(pool, tmp_path):
    abandon_once_begun(pool, partial(on_cue, tmp_path, "long"))
    wait_for(lambda: not psutil.pid_exists(int((tmp_path / "long").read_text())))
    assert result_of(pool, partial(max, 1, 2)) == 2


def test_the_next_run_takes_over_work_that_is_under_way(pool, tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "PATIENCE", 600)
    work = partial(on_cue, tmp_path, "fit")
    abandon_once_begun(pool, work)
    assert result_of(pool, work, lambda _: (tmp_path / "cue").touch()) == "fit"
    assert len((tmp_path / "fit").read_text().split()) == 1


def test_abandoned_work_never_starts_and_a_long_list_takes_turns(pool, tmp_path):
    def move_on(status):
        assert status.is_queued
        raise InterruptedError

    def note_wait(_):
        (tmp_path / "cue").touch()

    works = {"first": partial(on_cue, tmp_path, "first"), "second": time.monotonic_ns}
    with ThreadPoolExecutor(1) as visitor:
        long_list = visitor.submit(lambda: dict(pool.results(works, bool)))
        wait_for((tmp_path / "first").exists)
        with pytest.raises(InterruptedError):
            result_of(pool, partial(on_cue, tmp_path, "dropped"), move_on)
        between = result_of(pool, time.monotonic_ns, note_wait, "other")
    assert between <= long_list.result()["second"] and not (tmp_path / "dropped").exists()


def test_with_two_workers_two_pieces_run_side_by_side(tmp_path):
    def cue_when_both_run(status):
        if status.done == 0.5:
            (tmp_path / "cue").touch()

    works = {name: partial(on_cue, tmp_path, name) for name in "ab"}
    assert dict(Pool(2).results(works, cue_when_both_run)) == {"a": "a", "b": "b"}
    assert (tmp_path / "a").read_text() != (tmp_path / "b").read_text()
