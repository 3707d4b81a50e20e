"""Tables as a learner would bring them, and what the pages show of them."""

import io
import re
from unittest.mock import patch

import numpy as np
import pandas as pd
from python_calamine import CalamineWorkbook

from ensemble_core.data.datasets import Dataset
from ensemble_core.data.folds import Cases
from ensemble_core.tables.preparing import OWN
from pages.runtime import cache
from pages.runtime.runs import Runs
from tests.app.downloading import downloads
from tests.app.visiting import click, rerun, visit, words
from tests.core.made_tables import drifting, grouped

NAMES = ["売上[万円]", "a.b", "比率:高", "![a](b)", "<b>x</b>", "=1+1", '"); x', "age"]


def awkward_file(classes=("![a](b)", "=1+1"), columns=NAMES):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(150, len(columns))).round(3), columns=columns)
    signal = frame.sum(axis=1) + 2 * frame.iloc[:, -min(3, len(columns))]
    frame["y"] = pd.qcut(signal, len(classes), labels=classes) if classes else signal
    return frame.to_csv(index=False).encode()


def upload(app, data, name='my "file".csv'):
    app.file_uploader[0].set_value((name, data, "text/csv"))
    return rerun(app)


def literal(app):
    return "\n".join(text.value for text in app.text)


def scores(app):
    return re.findall(r"^\| [^|]+ \| \*\*(-?[\d.]+)\*\*", words(app), flags=re.M)


def sheets(offers):
    book = CalamineWorkbook.from_filelike(io.BytesIO(offers[".xlsx"]()))
    found = {
        n: book.get_sheet_by_name(n, load_merged_cells=False).to_python() for n in book.sheet_names
    }
    assert all(len(rows) > 1 for rows in found.values()), "a sheet is empty"
    return found


def messy(kind):
    """Blanks, categories and duplicates, under each split and each score."""
    rng = np.random.default_rng(0)
    frame = {"groups": grouped(1, "named"), "time": drifting(1, "date")}.get(kind)
    if frame is None:
        frame = pd.DataFrame(rng.normal(size=(110, 2)).round(2), columns=["m0", "m1"])
        signal = frame.m0 + rng.normal(0, 0.5, 110)
        edges = {"rare": [0.7], "three": [0, 0.9], "even": [0]}.get(kind)
        frame["y"] = np.digitize(signal, edges) if edges else signal.round(2)
    frame = frame.assign(town=rng.choice(["a", "b", "c", ""], len(frame)))
    frame = frame.assign(m1=frame.m1.mask(rng.random(len(frame)) < 0.1))
    return pd.concat([frame, frame[:5]]) if kind == "even" else frame


def as_file(frame):
    return frame.to_csv(index=False).encode()


def private_state(app):
    return app.session_state["visit"].state


def assert_stays_private(action):
    """No call on the learner's table, or on a result of one, may be put to the shared cache.

    Such calls are known by their arguments, and not by the marker that the app goes by.
    """
    on_the_table, key_of = set(), Runs.key

    def noting(runs, function, *args, **options):
        key = key_of(runs, function, *args, **options)
        if any(isinstance(each, Cases | Dataset) and each.name == OWN for each in args):
            on_the_table.add(key)
        return key

    with (
        patch.object(Runs, "key", noting),
        patch.object(cache, "cached", wraps=cache.cached) as spy,
    ):
        action()
    assert on_the_table, "nothing was computed on the table"
    shared = [call.args[0] for call in spy.call_args_list]
    leaked = [key for key in shared if any(private in key for private in on_the_table)]
    assert not leaked, "these reached the shared cache"


def compared(data, **link):
    return click(upload(visit("your_data", **{"n_estimators": 11} | link), data), "Compare")


def load_second(app, data):
    app.file_uploader[1].set_value(("new.csv", data, "text/csv"))
    return downloads(lambda: rerun(app))


def predictions(offers):
    header, *rows = sheets({".xlsx": offers["_predictions.xlsx"]})["Predictions"]
    return pd.DataFrame(rows, columns=header)
