"""Download a page's files, and run its script as a learner would."""

import ast
import contextlib
import io
import re
import sys
from types import ModuleType
from unittest.mock import patch

import matplotlib.pyplot as plt
import streamlit as st

from pages.ui.text import Text


class Script(str):
    """Its text, and that of the file of algorithms if one was offered beside it."""

    algorithms = None


def downloads(action):
    """The app, and a function for each file that its run offers, by the ending of its name."""
    with patch.object(st, "download_button") as button:
        app = action()
    ending = re.compile(r"(_workbook|_solution|_new_rows|_predictions|_algorithms)?\.\w+$")
    files = {ending.search(c.kwargs["file_name"])[0]: c.args[1] for c in button.call_args_list}
    if ".py" in files:
        script = Script(files[".py"]())
        script.algorithms = files.get("_algorithms.py", str)()
        files[".py"] = lambda: script
    return app, files


def constants(source):
    """The settings at the top of a script."""
    block = re.search(r"^(?:[A-Z][A-Z_]* = .*\n)+", source, flags=re.M)[0]
    return {name: ast.literal_eval(value) for name, value in re.findall(r"(\w+) = (.*)", block)}


def printed_by(source, **edits):
    """What the script prints, by name, with these constants changed. It must also plot."""
    sys.modules.pop(name := "ensemble_lab_algorithms", None)
    if algorithms := getattr(source, "algorithms", None):
        sys.modules[name] = ModuleType(name)
        exec(algorithms, vars(sys.modules[name]))
    for name, value in edits.items():
        source = re.sub(rf"^{name} = .*$", f"{name} = {value!r}", source, count=1, flags=re.M)
    with contextlib.redirect_stdout(io.StringIO()) as output, patch.object(plt, "show"):
        exec(source, {"__name__": "__main__"})
    is_drawn = plt.get_fignums() and any(axes.has_data() for axes in plt.gcf().axes)
    plt.close("all")
    assert is_drawn
    return dict(line.split(": ", 1) for line in output.getvalue().splitlines())


def assert_prints_the_pages_figures(app, slug, source):
    text, printed = Text("en", slug), printed_by(source)
    shown = [(metric.label, metric.value) for metric in app.metric]
    assert printed
    for name, value in printed.items():
        assert (text(f"figure.{name}"), value) in shown
    return printed


def assert_is_written_to_be_read(source):
    # A pipeline with rules holds the whole method, which no library has.
    most = 150 if "def fit_terms" in source and "def score(train" in source else 130
    for lines in (source.splitlines(), source.algorithms.splitlines()):
        assert len(lines) <= most
        assert [line for line in lines if len(line) > 100 or "ensemble_core" in line] == []


def other_values(value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, float):
        return [value / 3 or 0.1, value * 2 or 0.5]
    return [4] if value is None else [max(value // 4, 2), value + 1, value * 2]


def assert_each_setting_changes_the_output(source, printed, edits):
    for name, value in constants(source).items():
        tries = edits.get(name) or other_values(value)
        assert any(printed_by(source, **{name: new}) != printed for new in tries), name
