"""Many learners on one server."""

import asyncio
from contextlib import suppress
from itertools import cycle, islice
from urllib.parse import parse_qsl

import numpy as np
import psutil

from pages.ui.site_map import COURSE
from tests.benchmarks.learner import Learner, study
from tests.benchmarks.moves import serving_plain_page
from tests.browser.driving import serving

LEARNERS, SECONDS = 30, 60
LESSON = "adaboost"
LIVE_PAGES = [entry.slug for entry in COURSE if entry.is_live]


def megabytes(server):
    """The proportional set size of the server and its children: what they share counts once."""
    return summed(server, lambda process: process.memory_full_info().pss) / 2**20


def summed(server, measure):
    total, parent = 0, psutil.Process(server.pid)
    for process in (parent, *parent.children()):
        with suppress(psutil.NoSuchProcess):
            total += measure(process)
    return total


async def hold_class(server, slugs, pauses):
    pages = enumerate(islice(cycle(slugs), LEARNERS))
    lessons = asyncio.gather(
        *(study(server.url, slug, seed, SECONDS, pauses) for seed, slug in pages)
    )
    peak = 0
    while not lessons.done():
        peak = max(peak, await asyncio.sleep(0.25, megabytes(server)))
    learners, records = zip(*await lessons, strict=True)
    return learners, [move for moves in records for move in moves], peak


async def count_differences(url, moves):
    """Ask for each screen again, as a lone learner on another server."""
    alone = {}
    for _, slug, query, _ in moves:
        if (slug, query) not in alone:
            async with Learner(url, slug) as learner:
                _, alone[slug, query] = await learner.open(**dict(parse_qsl(query)))
    return sum(digest != alone[slug, query] for _, slug, query, digest in moves)


def classroom():
    print("| Class | Moves | Median | 95% | Ratio | kB a move | Peak MB | Errors | Wrong |")
    print("|---" * 9 + "|")
    baseline = None
    for title, serve, slugs, pauses in (
        ("Plain forest page", serving_plain_page, [""], (1, 3)),
        (f"All in `{LESSON}`", serving, [LESSON], (1, 3)),
        ("Spread over the course", serving, LIVE_PAGES, (1, 3)),
        (f"All in `{LESSON}`, 5 to 15 s", serving, [LESSON], (5, 15)),
    ):
        with serve() as server:
            learners, moves, peak = asyncio.run(hold_class(server, slugs, pauses))
        wrong = "–"
        if baseline:
            with serving() as server:
                wrong = asyncio.run(count_differences(server.url, moves))
        median, tail = 1000 * np.percentile([move[0] for move in moves], [50, 95])
        baseline = baseline or tail
        sent = sum(learner.bytes for learner in learners) / (len(moves) + LEARNERS) / 1000
        errors = sum(learner.errors for learner in learners)
        print(
            f"| {title} | {len(moves)} | {median:,.0f} | {tail:,.0f} | {tail / baseline:.3f} "
            f"| {sent:.0f} | {peak:.0f} | {errors} | {wrong} |"
        )


def memory():
    """Each move draws a new sample, so nothing that it needs is in the cache."""

    async def wander(server):
        sizes = []
        async with Learner(server.url, LESSON) as learner:
            await learner.open(at="lab")
            for move in range(1, 2001):
                await learner.run(pressed="New sample")
                if move % 250 == 0:
                    sizes.append(f"{megabytes(server):.0f}")
        assert not learner.errors and "seed=2042" in learner.query
        return sizes

    with serving() as server:
        print(f"MB after every 250 of 2,000 new values: {', '.join(asyncio.run(wander(server)))}.")
