"""What one visitor's ordinary use costs the others."""

import asyncio
from contextlib import suppress
from statistics import median

import numpy as np
import pandas as pd

from tests.benchmarks.classroom import LEARNERS, LESSON, megabytes, summed
from tests.benchmarks.learner import Learner
from tests.benchmarks.uploads import made_table
from tests.browser.driving import serving

HEAVY = {"method": "isle", "data": "breast_cancer", "n_estimators": 500, "num_leaves": "none"}
NUMBERS = 1000  # as the count of categories, it makes columns of numbers
SHAPES = [(4000, 15, 3, 2), (5000, 30, 20, 2), (5000, 100, 20, 2), (5000, 30, 20, 20)]
SHAPES += [(5000, 100, NUMBERS, classes) for classes in (2, 5, 20)]


async def paste(learner, frame):
    await learner.open(lang="en", at="all")
    await learner.run("Read these cells", frame.to_csv(sep="\t", index=False))


async def new_samples(url, seed):
    """The median time of a move that needs a fit."""
    async with Learner(url, LESSON) as learner:
        await learner.open(seed=seed)
        return median([(await learner.run("New sample"))[0] for _ in range(15)])


def uploaders():
    async def compare(url, started):
        async with Learner(url, "your_data") as learner:
            await paste(learner, made_table(4000))
            started.append(learner)
            await learner.run("Compare")

    async def measure(server):
        alone, started = await new_samples(server.url, 100), []
        crowd = asyncio.gather(*(compare(server.url, started) for _ in range(LEARNERS)))
        while len(started) < LEARNERS:
            await asyncio.sleep(0.5)
        busy = await new_samples(server.url, 200)
        assert not crowd.done(), "the comparisons ended too soon"
        size = megabytes(server)
        crowd.cancel()
        with suppress(asyncio.CancelledError):
            await crowd
        print(
            f"A lesson's move beside {LEARNERS} comparisons: {busy / alone:.2f}, at {size:.0f} MB."
        )

    with serving() as server:
        asyncio.run(measure(server))


def abandoned():
    async def measure(server):
        async with Learner(server.url) as hasty:
            await hasty.open(**HEAVY, reg_lambda=0.0001)
            one_fit, _ = await hasty.run("New sample")
            for _ in range(6):
                with suppress(TimeoutError):
                    await asyncio.wait_for(hasty.run("New sample"), 0.2)
        async with Learner(server.url, LESSON) as next_learner:
            waited, _ = await next_learner.open(at="lab")
        print(f"After six abandoned fits, the next learner waits {waited / one_fit:.2f} of one.")

    with serving() as server:
        asyncio.run(measure(server))


def cpu_seconds(server):
    return summed(server, lambda process: sum(process.cpu_times()[:2]))


async def comparison_seconds(url):
    """The quick comparison of 4,000 rows, to the end of its page, once the workers are up."""
    async with Learner(url, "your_data") as learner:
        await paste(learner, made_table(4000))
        await learner.run("Compare")
        times = []
        for _ in range(3):
            await learner.run("New sample")
            times.append((await learner.run("Compare"))[0])
        assert learner.says("The score is") and not learner.errors
        return median(times)


def side_by_side():
    seconds = []
    for env in ({"ENSEMBLE_LAB_MEMORY_MB": "1000"}, {}):
        with serving(env=env) as server:
            seconds.append(asyncio.run(comparison_seconds(server.url)))
    one, two = seconds
    print(f"The quick comparison takes {two:.1f} s: {two / one:.2f} of one worker's time.")


def categories(n_rows, n_columns, n_levels, n_classes=2):
    rng = np.random.default_rng(0)
    codes = rng.integers(0, n_levels, (n_rows, n_columns))
    y = (codes[:, 0] + codes[:, 1] + rng.integers(0, 2, n_rows)) % n_classes
    return (
        pd.DataFrame(codes if n_levels == NUMBERS else np.char.add("v", codes.astype(str)))
        .add_prefix("c")
        .assign(y=np.char.add("k", y.astype(str)))
    )


def wide_tables():
    async def cost(server, frame):
        async with Learner(server.url, "your_data") as learner:
            await paste(learner, frame)
            learner.go_to("home")
            await learner.open(data="yours")
            spent = [cpu_seconds(server)]
            for _ in range(3):
                await learner.run("New sample")
                spent.append(cpu_seconds(server))
            assert "data=yours" in learner.query and not learner.errors
            return median(np.diff(spent))

    print("| Rows × columns × categories, classes | Ratio of a move's CPU time |\n|---|---|")
    with serving() as server:
        usual = None
        for shape in SHAPES:
            seconds = asyncio.run(cost(server, categories(*shape)))
            usual = usual or seconds
            print(f"| {shape[0]:,} × {shape[1]} × {shape[2]}, {shape[3]} | {seconds / usual:.1f} |")
