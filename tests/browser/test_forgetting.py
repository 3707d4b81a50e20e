"""A table stays for as long as the page says, and is then really gone from the server's memory.

pages/runtime/forgetting.py uses Streamlit's insides. These tests fail if those change.
"""

import sys
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.app.own_tables import awkward_file
from tests.browser.driving import came_true, choose_file, serving, settle, upload, visit

# Keeps a file in the folder EVIDENCE for each object that holds a part of a learner's table.
WATCHING_TABLES = """
import os, pathlib, threading, time, gc
from pandas import DataFrame
from streamlit.runtime.uploaded_file_manager import UploadedFile, UploadedFileRec
from ensemble_core.data.datasets import Dataset
from pages.runtime import visits
visits.STAY_WITHOUT_TABLE = 1
def holds_table(each):
    kind = type(each)
    if kind in (UploadedFile, UploadedFileRec): return True
    if kind is DataFrame: return "a.b" in getattr(each, "columns", ())
    return kind is Dataset and getattr(each, "name", "") == "yours"
# The list of all objects would keep garbage alive through a collection made at the same time.
counting, collect = threading.Lock(), gc.collect
def collect_between_counts():
    with counting: return collect()
gc.collect = collect_between_counts
def count():
    folder = pathlib.Path(os.environ["EVIDENCE"])
    while True:
        if (folder / "ask").exists():
            with counting:
                found = [type(each).__name__ for each in gc.get_objects() if holds_table(each)]
            (folder / "found").write_text(" ".join(found))
            (folder / "ask").unlink()
        time.sleep(0.1)
threading.Thread(target=count, daemon=True).start()
from ensemble_core.launch import main
main()
"""


@contextmanager
def watched_server(tab, folder, *options):
    """Its address, and a function that lists what it holds of any table."""

    def held():
        (folder / "ask").touch()
        assert came_true(tab, lambda: not (folder / "ask").exists())
        return (folder / "found").read_text().split()

    command = [sys.executable, "-c", WATCHING_TABLES, *options]
    with serving(command, env={"EVIDENCE": str(folder)}) as server:
        yield server.url, held
        tab.goto("about:blank")


def compare_and_predict(tab, url):
    visit(tab, f"{url}/your_data?lang=en&at=all&methods=tree")
    upload(tab, awkward_file())
    tab.get_by_role("button", name="Compare", exact=True).click()
    expect(tab.get_by_text("Download the results")).to_be_visible()
    settle(tab)
    choose_file(tab, awkward_file(), "new.csv")
    expect(tab.get_by_text("Download the predictions (XLSX)")).to_be_visible()
    settle(tab)


def through_the_playground(tab):
    tab.get_by_test_id("stPageLink").get_by_text("Playground").click()
    settle(tab)
    tab.go_back()
    settle(tab)


def test_a_table_is_freed_after_its_stay_with_no_further_visitor(tab, tmp_path):
    with watched_server(tab, tmp_path, "--server.disconnectedSessionTTL=3") as (url, held):
        compare_and_predict(tab, url)
        through_the_playground(tab)
        tab.wait_for_timeout(5000)
        assert "DataFrame" in held(), "its visitor is still there"
        tab.goto("about:blank")
        assert came_true(tab, lambda: not held(), 30), held()


def test_the_learner_removes_the_table_and_all_that_came_from_it(tab, tmp_path):
    with watched_server(tab, tmp_path) as (url, held):
        compare_and_predict(tab, url)
        through_the_playground(tab)
        tab.get_by_role("button", name="Remove the file and its predictions").click()
        expect(tab.get_by_text("Rows predicted")).to_be_hidden()
        expect(tab.get_by_text("Download the results")).to_be_visible()
        tab.get_by_role("button", name="Remove the table").click()
        expect(tab.get_by_text("has been removed")).to_be_visible()
        expect(tab.get_by_text("What we understood")).to_be_hidden()
        assert came_true(tab, lambda: not held(), 10), held()


def test_another_file_that_cannot_be_used_leaves_the_table(tab, url):
    visit(tab, f"{url}/your_data?lang=en&at=all")
    upload(tab, awkward_file())
    for data in (b"", bytes(21 * 2**20), b"a,b\n1,2\n3,4\n"):
        choose_file(tab, data, which=0)
        settle(tab)
        expect(tab.get_by_text("What we understood")).to_be_visible()
    tab.get_by_role("button", name="Return to the last usable table").click()
    expect(tab.get_by_text("150 rows and 9 columns")).to_be_visible()


def test_a_table_and_its_results_outlast_a_closed_lid(tab, tmp_path):
    connections, is_closed = [], False

    def connect(route):
        if not is_closed:
            connections.append((route, route.connect_to_server()))
        else:
            route.close()

    tab.route_web_socket("**/stream", connect)
    with watched_server(tab, tmp_path) as (url, _):
        compare_and_predict(tab, url)
        expect(tab.get_by_text("wait 30 minutes")).to_be_visible()
        is_closed = True
        for end in connections.pop():
            end.close()
        tab.wait_for_timeout(5000)  # a visit with no table ends well within this
        is_closed = False
        assert came_true(tab, lambda: connections)
        settle(tab)
        tab.get_by_text("日本語").click()
        expect(tab.get_by_text("予測をダウンロード（XLSX）")).to_be_visible()
