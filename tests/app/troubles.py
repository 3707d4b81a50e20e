"""Work that goes wrong or takes long. Workers import this, so it imports little."""

import os
import time
from pathlib import Path

import numpy as np

from pages.own_table.examining import examined
from pages.runtime.worker import report_progress


def hog(*_, **__):
    held = []
    while len(held) < 400:
        held.append(np.ones(2 * 2**20, np.uint8))
        time.sleep(0.01)
    raise AssertionError("It was never ended.")


def crash(*_, **__):
    os._exit(1)


def leave_behind(megabytes):
    globals()["left"] = np.ones(megabytes * 2**20, np.uint8)
    return os.getpid()


def on_cue(folder, name):
    """Notes its process in the file `name`, and ends once the file "cue" is there."""
    with Path(folder, name).open("a") as started:
        started.write(f"{os.getpid()}\n")
    report_progress(0.5)
    while not Path(folder, "cue").exists():
        time.sleep(0.02)
    return name


def examined_on_cue(change):
    while not Path(os.environ["CUE"]).exists():
        time.sleep(0.05)
    return examined(change)
