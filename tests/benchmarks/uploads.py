"""Reading a table, the first result, and what a long comparison does to other learners."""

import asyncio
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd

from pages.own_table.workbook import workbook
from tests.benchmarks.learner import Learner
from tests.browser.driving import ROOT, serving, settle, visit

READ = """
import sys, time, pathlib
from ensemble_core.tables import read_table
def peak(): return int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
data = pathlib.Path(sys.argv[1]).read_bytes()
before, began = peak(), time.perf_counter()
read_table(data, sys.argv[1])
print(f"{time.perf_counter() - began:.2f} | {(peak() - before) / 1024:.0f}")
"""


def made_table(n_rows):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(n_rows, 9)).round(4)).add_prefix("x")
    frame["town"] = rng.choice(["north", "south", "west"], n_rows)
    return frame.assign(y=(frame.x0 * frame.x1 + frame.x2 + rng.normal(size=n_rows)).round(4))


def as_csv(frame):
    return frame.to_csv(index=False).encode()


def reading():
    print("| File of 11 columns | Seconds | Added MB |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for ending, save in (
            ("csv", as_csv),
            ("xlsx", lambda frame: workbook({"a": frame.to_dict("list")})),
        ):
            for n_rows in (10_000, 100_000):
                (path := Path(folder, f"table.{ending}")).write_bytes(save(made_table(n_rows)))
                cells = subprocess.check_output(
                    [sys.executable, "-c", READ, path], cwd=ROOT, text=True
                )
                print(f"| {ending.upper()}, {n_rows:,} rows | {cells.strip()} |")


def upload(tab, url, n_rows):
    visit(tab, f"{url}/your_data?lang=en")
    file = {"name": "table.csv", "mimeType": "text/csv", "buffer": as_csv(made_table(n_rows))}
    tab.locator("input[type=file]").set_input_files(file)
    tab.get_by_role("button", name="Compare", exact=True).wait_for()
    settle(tab)


def neighbours_moves(url, seed):
    """Another learner's median and 95th percentile, over the same 40 moves on their own sample."""

    async def moves():
        luck = random.Random(0)
        async with Learner(url, "adaboost") as learner:
            await learner.open(seed=seed)
            return [(await learner.move(luck))[0] for _ in range(40)]

    with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop
        median, tail = 1000 * np.percentile(thread.submit(asyncio.run, moves()).result(), [50, 95])
    return f"{median:.0f} ms (95th percentile {tail:.0f})"


def comparison(tab):
    with serving() as server:
        upload(tab, server.url, 4000)
        quiet = neighbours_moves(server.url, 1)
        began = time.perf_counter()
        tab.get_by_role("button", name="Compare", exact=True).click()
        tab.get_by_role("cell", name="Linear model").wait_for()
        first = time.perf_counter() - began
        busy = neighbours_moves(server.url, 2)
        assert tab.get_by_role("button", name="Stop", exact=True).is_visible(), "it ended too soon"
        tab.get_by_text("Download the results").wait_for(timeout=300_000)
        print(
            f"Comparing on 4,000 rows: both baselines after {first:.1f} s, "
            f"all after {time.perf_counter() - began:.0f} s."
        )
        print(f"Another learner's moves: {quiet} before it, and {busy} during it.")
