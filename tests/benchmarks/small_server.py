"""The memory of a server that is told that it has 690 MB, with its workers."""

import asyncio
from contextlib import AsyncExitStack, suppress

import numpy as np
import pandas as pd

from tests.benchmarks.classroom import LEARNERS, LIVE_PAGES, megabytes
from tests.benchmarks.crowding import NUMBERS, categories
from tests.benchmarks.learner import Learner, study
from tests.benchmarks.uploads import as_csv, made_table
from tests.browser.driving import serving

OUTCOMES = {
    "predicted": "Rows predicted",
    "compared": "The score is",
    "no memory": "enough free memory",
    "no room": "as many tables as its memory allows",
}


async def load(learner, data, **link):
    await learner.open(lang="en", at="all", **link)
    await learner.upload(data)


async def compare(learner, data, **link):
    await load(learner, data, **link)
    if "Compare" in learner.buttons:
        await learner.run("Compare")


async def predict(learner, data, new_rows):
    await compare(learner, data, model="lightgbm")
    await learner.upload(new_rows, which=1)


async def largest_models(learner, data):
    await load(learner, data)
    largest = {"data": "yours", "n_estimators": 500, "num_leaves": "none", "learning_rate": 0.01}
    for slug, link in (("tuning", {"min_rows": 2}), ("home", {"method": "gbdt"}), ("explain", {})):
        learner.go_to(slug)
        with suppress(TimeoutError):
            await asyncio.wait_for(learner.open(**largest, **link), 20)
    learner.go_to("compare")
    await learner.open(**largest, methods="forest", run=1, at="all")


async def crowd(url, visits, lessons):
    """All stay until the last has finished. Returns how many saw each outcome."""
    async with AsyncExitStack() as staying:
        learners = [await staying.enter_async_context(Learner(url, "your_data")) for _ in visits]
        await asyncio.gather(
            *(visit(learner) for visit, learner in zip(visits, learners, strict=True)),
            *(study(url, slug, seed, 60) for seed, slug in enumerate(lessons)),
        )
        assert not any(learner.errors for learner in learners)
        seen = {
            name: sum(each.says(words) for each in learners) for name, words in OUTCOMES.items()
        }
        return ", ".join(f"{count} {name}" for name, count in seen.items() if count)


async def with_peak(server, work):
    task, peak = asyncio.create_task(work), 0
    while not task.done():
        peak = max(peak, await asyncio.to_thread(megabytes, server))
        await asyncio.sleep(0.05)
    return await task, peak


def small_server():
    usual, small = made_table(4_000), as_csv(made_table(400))
    new_rows = as_csv(made_table(200_000).drop(columns="y"))
    numbers = np.random.default_rng(0).uniform(0, 99, (200_000, 16)).round(2)
    largest = as_csv(pd.DataFrame(numbers).add_prefix("x"))
    wide = as_csv(categories(5000, 100, NUMBERS, 20))
    a_class = [lambda who, n=n: compare(who, as_csv(usual[n:])) for n in range(LEARNERS)]
    cases = {
        "30 compare 4,000 × 11 at once": (a_class, []),
        "1 predicts 200,000 × 10": ([lambda who: predict(who, small, new_rows)], []),
        "3 compare 200,000 × 16 at once": ([lambda who: compare(who, largest)] * 3, []),
        "1 fits 500 full trees on 5,000 × 100": ([lambda who: largest_models(who, wide)], []),
        "10 compare, beside 22 in the lessons": (a_class[:10], LIVE_PAGES[:22]),
    }
    print("| Visitors | Outcome | Peak MB | Afterwards |\n|---|---|---|---|")
    for title, (visits, lessons) in cases.items():
        with serving(env={"ENSEMBLE_LAB_MEMORY_MB": "690"}) as server:
            outcome, peak = asyncio.run(with_peak(server, crowd(server.url, visits, lessons)))
            print(f"| {title} | {outcome} | {peak:.0f} | {megabytes(server):.0f} |", flush=True)
