"""The time and the memory that reading a table takes."""

import asyncio
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import numpy as np
import pandas as pd

from pages.own_table.workbook import workbook
from tests.benchmarks.classroom import megabytes
from tests.benchmarks.learner import Learner
from tests.browser.driving import ROOT, serving, settle, visit
from tests.core.test_oversized import OVERSIZED, SPARE_MEGABYTES, refusal_of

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
            for n_rows in (4_000, 40_000):
                (path := Path(folder, f"table.{ending}")).write_bytes(save(made_table(n_rows)))
                cells = subprocess.check_output(
                    [sys.executable, "-c", READ, path], cwd=ROOT, text=True
                )
                print(f"| {ending.upper()}, {n_rows:,} rows | {cells.strip()} |")


def refusals():
    print(f"| Past the limit on | Seconds, with {SPARE_MEGABYTES} MB to spare |\n|---|---|")
    for limit, (_, make) in OVERSIZED.items():
        print(f"| {limit} | {refusal_of(make())[1]} |")


def upload(tab, url, n_rows):
    visit(tab, f"{url}/your_data?lang=en")
    file = {"name": "table.csv", "mimeType": "text/csv", "buffer": as_csv(made_table(n_rows))}
    tab.locator("input[type=file]").set_input_files(file)
    tab.get_by_role("button", name="Compare", exact=True).wait_for()
    settle(tab)


async def send_file(learner, data):
    await learner.open(lang="en")
    await learner.upload(data)
    assert not learner.errors and ("Compare" in learner.buttons) != learner.was_turned_away
    return not learner.was_turned_away


def large_files():
    """Visitors load a file each and stay until all have. Then they leave."""
    rng = np.random.default_rng(0)
    large = as_csv(pd.DataFrame(rng.uniform(0, 99, (200_000, 16)).round(2)).add_prefix("x"))

    async def crowd(url, files, at_once):
        async with AsyncExitStack() as staying:
            turns = asyncio.Semaphore(at_once)

            async def visitor(data):
                async with turns:
                    learner = await staying.enter_async_context(Learner(url, "your_data"))
                    return await send_file(learner, data)

            return sum(await asyncio.gather(*map(visitor, files)))

    print("| Uploads | Taken | MB at the start | At the peak | After they have left |")
    print("|---|---|---|---|---|")
    command = [sys.executable, "-m", "streamlit", "run", "app.py"]
    middling = as_csv(made_table(40_000))
    for title, files, at_once in (
        ("4 of 200,000 × 16", [large] * 4, 1),
        ("30 of 4,000 × 11", [as_csv(made_table(4_000))] * 30, 30),
        ("30 of 40,000 × 11", [middling] * 30, 30),
        ("30 of 200,000 × 16", [large] * 30, 30),
        ("15 of each of the last two", [large, middling] * 15, 30),
    ):
        with serving([*command, "--server.disconnectedSessionTTL=6"]) as server:
            asyncio.run(crowd(server.url, [as_csv(made_table(200))], 1))
            start = megabytes(server)
            taken = asyncio.run(crowd(server.url, files, at_once))
            time.sleep(12)
            status = Path(f"/proc/{server.pid}/status").read_text()
            peak = int(status.split("VmHWM:")[1].split()[0]) / 1024
            sizes = " | ".join(f"{size:.0f}" for size in (start, peak, megabytes(server)))
            print(f"| {title}, {at_once} at a time | {taken} | {sizes} |", flush=True)
