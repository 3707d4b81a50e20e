"""The time and the memory that reading a table takes."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from pages.own_table.workbook import workbook
from tests.browser.driving import ROOT, settle, visit
from tests.core.oversized import OVERSIZED, SPARE_MEGABYTES, refusal_of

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
    visit(tab, f"{url}/your_data?lang=en&at=all")
    file = {"name": "table.csv", "mimeType": "text/csv", "buffer": as_csv(made_table(n_rows))}
    tab.locator("input[type=file]").set_input_files(file)
    tab.get_by_role("button", name="Compare", exact=True).wait_for()
    settle(tab)
