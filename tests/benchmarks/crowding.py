"""What one visitor's ordinary use costs the others."""

import asyncio
import time
from contextlib import suppress
from statistics import median
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import psutil

from tests.benchmarks.classroom import LEARNERS, LESSON, megabytes
from tests.benchmarks.learner import Learner
from tests.benchmarks.uploads import made_table
from tests.browser.driving import serving

HEAVY = {"method": "isle", "data": "breast_cancer", "n_estimators": 500, "num_leaves": "none"}
NUMBERS = 1000  # as the count of categories, it makes columns of numbers
SHAPES = [(4000, 15, 3, 2), (5000, 30, 20, 2), (5000, 100, 20, 2), (5000, 30, 20, 20)]
SHAPES += [(5000, 100, NUMBERS, classes) for classes in (2, 5, 20)]


async def paste(learner, frame):
    await learner.open(lang="en")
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
            waited, _ = await next_learner.open()
        print(f"After six abandoned fits, the next learner waits {waited / one_fit:.2f} of one.")

    with serving() as server:
        asyncio.run(measure(server))


def leaving():
    async def measure(server):
        process = psutil.Process(server.pid)
        async with Learner(server.url, "your_data") as learner:
            await paste(learner, categories(5000, 100, NUMBERS))
            learner.slug, learner.page_hash, learner.values = "", "", {}
            with suppress(TimeoutError):
                await asyncio.wait_for(learner.open(**HEAVY | {"data": "yours"}), 3)
            assert process.cpu_percent(0.2) > 50, "the fit ended too soon"
        left = time.perf_counter()
        while await asyncio.to_thread(process.cpu_percent, 0.2) > 50:
            pass
        print(f"A long fit ends {time.perf_counter() - left:.1f} s after its visitor has left.")

    with serving() as server:
        asyncio.run(measure(server))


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
            learner.slug, learner.page_hash, learner.values = "", "", {}
            await learner.open(data="yours")
            spent = [sum(psutil.Process(server.pid).cpu_times()[:2])]
            for _ in range(3):
                await learner.run("New sample")
                spent.append(sum(psutil.Process(server.pid).cpu_times()[:2]))
            assert "data=yours" in learner.query and not learner.errors
            return median(np.diff(spent))

    print("| Rows × columns × categories, classes | Ratio of a move's CPU time |\n|---|---|")
    with serving() as server:
        usual = None
        for shape in SHAPES:
            seconds = asyncio.run(cost(server, categories(*shape)))
            usual = usual or seconds
            print(f"| {shape[0]:,} × {shape[1]} × {shape[2]}, {shape[3]} | {seconds / usual:.1f} |")


def extremes():
    """One visitor goes from page to page with 500 trees of any size, for up to 20 s each."""
    largest = {"data": "yours", "n_estimators": 500, "num_leaves": "none", "learning_rate": 0.01}
    visits = [("compare", {"methods": name, "run": 1}) for name in ("forest", "lightgbm")]
    visits += [("", {"method": name}) for name in ("gbdt", "lightgbm")]
    visits += [("tuning", {"min_rows": 2}), ("explain", {})]

    async def peaks(server, frame):
        async with Learner(server.url, "your_data") as learner:
            await paste(learner, frame)
            for slug, link in visits:
                learner.slug, learner.page_hash, learner.values = slug, "", {}
                run = asyncio.create_task(asyncio.wait_for(learner.open(**largest, **link), 20))
                peak = 0
                while not run.done():
                    peak = max(peak, await asyncio.sleep(0.05, megabytes(server)))
                with suppress(TimeoutError):
                    await run
                print(f" {peak:.0f} |", end="", flush=True)
            assert not learner.errors
        await asyncio.sleep(3)
        print(f" {megabytes(server):.0f} |")

    pages = " | ".join(f"/{slug}?{urlencode(link)}" for slug, link in visits)
    print(f"| Peak MB, by columns and classes | {pages} | Afterwards |\n{'|---' * 8}|")
    for n_columns, n_classes in ((15, 2), (15, 20), (100, 20)):
        print(f"| {n_columns}, {n_classes} |", end="")
        with serving() as server:
            asyncio.run(peaks(server, categories(5000, n_columns, NUMBERS, n_classes)))
