import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from pages.runtime import cache
from pages.runtime.fit_queue import FitQueue


def test_many_who_ask_for_one_result_cause_one_fit():
    fits = []

    def fit():
        fits.append(1)
        time.sleep(0.2)  # long enough for the others to ask meanwhile
        return [1, 2]

    with ThreadPoolExecutor(10) as visitors:
        answers = list(visitors.map(lambda _: cache.shared("one_fit()", fit), range(10)))
    assert (fits, answers) == ([1], [[1, 2]] * 10)


def test_the_earliest_asker_goes_first():
    queue, order, started, release = FitQueue(), [], Event(), Event()
    with ThreadPoolExecutor(4) as visitors:
        visitors.submit(queue.run, lambda: started.set() or release.wait(), 0, bool)
        started.wait()
        for asked_at in (3, 1, 2):
            visitors.submit(queue.run, lambda at=asked_at: order.append(at), asked_at, bool)
        while len(queue.waiting) < 3:
            time.sleep(0.01)
        release.set()
    assert order == [1, 2, 3]


def test_a_fit_that_fails_frees_the_queue():
    queue = FitQueue()
    with pytest.raises(ZeroDivisionError):
        queue.run(lambda: 1 / 0, 0, bool)
    assert queue.run(lambda: 1, 1, bool) == 1


def test_a_fit_that_nobody_waits_for_any_more_never_starts_and_holds_up_nobody():
    queue, fits, started, release = FitQueue(), [], Event(), Event()

    def moved_on():
        raise InterruptedError

    with ThreadPoolExecutor(3) as visitors:
        visitors.submit(queue.run, lambda: started.set() or release.wait(), 0, bool)
        started.wait()
        dropped = visitors.submit(queue.run, lambda: fits.append("dropped"), 1, moved_on)
        assert isinstance(dropped.exception(), InterruptedError)
        visitors.submit(queue.run, lambda: fits.append("wanted"), 2, bool)
        release.set()
    with pytest.raises(InterruptedError):
        queue.run(lambda: fits.append("dropped as its turn came"), 3, moved_on)
    assert fits == ["wanted"] and queue.run(lambda: 1, 4, bool) == 1
