"""Files past the limits, read in a process with little memory."""

import subprocess
import sys

from ensemble_core.tables import limits
from tests.core.made_files import REFUSED, as_ods, far_cell

SPARE_MEGABYTES = 150


UNDER_A_CAP = f"""
import pathlib, resource, sys, time
from ensemble_core.tables import TableError, read_table
data = sys.stdin.buffer.read()
read_table(b"a,b\\n1,2\\n3,4", "warm.csv")
used = int(pathlib.Path("/proc/self/status").read_text().split("VmData:")[1].split()[0]) * 1024
resource.setrlimit(resource.RLIMIT_DATA, (used + {SPARE_MEGABYTES} * 2**20,) * 2)
began = time.perf_counter()
try:
    read_table(data, "table")
except TableError as refusal:
    print(refusal.code, round(time.perf_counter() - began, 2))
"""


def just_too_many_cells():
    header = ",".join(f"c{column}" for column in range(1000))
    rows = (",".join(str((row * column) % 97) for column in range(1000)) for row in range(4004))
    return "\n".join([header, *rows]).encode()


OVERSIZED = {
    "bytes": ("too_large", REFUSED["too_large"]),
    "rows": ("too_many_rows", lambda: b"1,2\n" * (limits.MOST_BYTES // 4)),
    "columns": ("too_many_columns", lambda: b"12," * (limits.MOST_BYTES // 3)),
    "cells": ("too_many_cells", lambda: (b"12," * 99 + b"12\n") * (limits.MOST_BYTES // 300)),
    "cells, by four rows": ("too_many_cells", just_too_many_cells),
    "unpacked bytes": ("unpacks_too_large", REFUSED["unpacks_too_large"]),
    "a far cell in XLSX": ("too_many_rows", far_cell),
    "a far cell in ODS": ("too_many_cells", lambda: as_ods(far=True)),
}


def refusal_of(data):
    """Its code, and the seconds that it took."""
    return subprocess.check_output([sys.executable, "-c", UNDER_A_CAP], input=data).decode().split()
