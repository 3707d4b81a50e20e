"""What one visitor's work does to another's, with fits that end only on cue."""

import sys

import pytest
from playwright.sync_api import expect

from tests.benchmarks.uploads import as_csv, made_table
from tests.browser.driving import (
    came_true,
    choose_file,
    serving,
    settle,
    slider,
    upload,
    visit,
    workers_of,
)

ONE_WORKER = {"ENSEMBLE_LAB_MEMORY_MB": "1000"}
FITTING_ON_CUE = """
import os, pathlib, time
from ensemble_core.ensembles import trials
errors, folder = trials.staged_errors, pathlib.Path(os.environ["FOLDER"])
def held(*given):
    with (folder / "fits").open("a") as fits: fits.write("x")
    while (folder / "hold").exists(): time.sleep(0.05)
    return errors(*given)
trials.staged_errors = held
from ensemble_core.launch import main
main()
"""


def test_of_many_quick_moves_only_the_first_and_the_last_are_fitted(tab, tmp_path):
    command = [sys.executable, "-c", FITTING_ON_CUE]
    with serving(command, env={"FOLDER": str(tmp_path)}) as server:
        visit(tab, f"{server.url}/?method=forest&noise=0")
        (tmp_path / "hold").touch()
        for step in range(5):
            slider(tab, "noise").press("ArrowRight")
            while not step and len((tmp_path / "fits").read_text()) < 2:
                tab.wait_for_timeout(50)
            tab.wait_for_timeout(500)
        tab.wait_for_timeout(2000)  # for the last move to reach the server
        (tmp_path / "hold").unlink()
        settle(tab)
        assert "noise=0.28" in tab.url and (tmp_path / "fits").read_text() == "xxx"
        tab.goto("about:blank")


@pytest.mark.parametrize("way", ["Stop", "a move", "leaving"])
def test_a_long_fit_is_ended_by_killing_its_worker(tab, way):
    with serving(env=ONE_WORKER) as server:
        visit(tab, f"{server.url}/your_data?lang=en&at=all&methods=stacking&n_estimators=500")
        upload(tab, sized_file(0.5))
        tab.get_by_role("button", name="Compare", exact=True).click()
        expect(tab.get_by_text("Running: Stacking")).to_be_visible()
        (worker,) = workers_of(server)
        tab.wait_for_timeout(2500)
        assert worker.is_running(), "it goes on while its visitor waits"
        if way == "Stop":
            tab.get_by_role("button", name="Stop", exact=True).click()
        elif way == "a move":
            slider(tab, "noise").press("ArrowRight")
        else:
            tab.goto("about:blank")
        assert came_true(tab, lambda: not worker.is_running())
        tab.goto("about:blank")


READING_ON_CUE = """
from pages.own_table import uploads
from tests.app.troubles import examined_on_cue
uploads.examined = examined_on_cue
from ensemble_core.launch import main
main()
"""


def test_a_second_uploader_is_told_to_wait_and_a_lesson_does_not(open_tab, tmp_path):
    command, tabs = [sys.executable, "-c", READING_ON_CUE], [open_tab() for _ in range(3)]
    with serving(command, env=ONE_WORKER | {"CUE": str(tmp_path / "cue")}) as server:
        for tab in tabs[:2]:
            visit(tab, f"{server.url}/your_data?lang=en")
            choose_file(tab, sized_file(0.2))
            expect(tab.get_by_text("Reading the table")).to_be_visible()
        expect(tabs[1].get_by_text("waiting for its turn")).to_be_in_viewport()
        visit(tabs[2], f"{server.url}/adaboost")
        (tmp_path / "cue").touch()
        for tab in tabs[:2]:
            expect(tab.get_by_text("2,097 rows and 11 columns")).to_be_visible()
            expect(tab.get_by_text("waiting for its turn")).to_be_hidden()
        for tab in tabs:
            tab.goto("about:blank")


@pytest.mark.parametrize("megabytes", [0.05, 0.2], ids=["in the server", "in a worker"])
def test_a_move_while_a_file_is_read_does_not_lose_it(tab, tmp_path, megabytes):
    command = [sys.executable, "-c", READING_ON_CUE]
    with serving(command, env={"CUE": str(tmp_path / "cue")}) as server:
        visit(tab, f"{server.url}/your_data?lang=en")
        choose_file(tab, sized_file(megabytes))
        expect(tab.get_by_text("Reading the table")).to_be_visible()
        tab.get_by_text("日本語").click()
        tab.wait_for_timeout(1000)
        (tmp_path / "cue").touch()
        expect(tab.get_by_text("行、11 列")).to_be_visible()
        tab.goto("about:blank")


def sized_file(megabytes):
    return as_csv(made_table(int(megabytes * 2**20) // 100))


SMALL_ROOM = """
from pages.runtime import limits
limits.ROOM = 6 * 2**20
from ensemble_core.launch import main
main()
"""


def test_a_full_server_refuses_a_file_until_another_visitor_is_away(open_tab):
    first, second, large = open_tab(), open_tab(), sized_file(1.4)
    with serving([sys.executable, "-c", SMALL_ROOM]) as server:
        visit(first, f"{server.url}/your_data?lang=en")
        upload(first, large)
        visit(second, f"{server.url}/your_data?lang=ja&at=all")
        choose_file(second, sized_file(0.1))
        expect(second.get_by_text("1,048 行").first).to_be_visible()
        choose_file(second, large)
        expect(second.get_by_text("いま預かっている表でいっぱいです")).to_be_visible()
        expect(second.get_by_text("1,048 行").first).to_be_visible()
        first.get_by_text("日本語").click()
        expect(first.get_by_text("14,680 行").first).to_be_visible()

        first.goto("about:blank")
        second.wait_for_timeout(1000)
        choose_file(second, large)
        expect(second.get_by_text("14,680 行").first).to_be_visible()
        second.goto("about:blank")


def test_a_lone_visitors_earlier_files_take_no_room(tab):
    with serving([sys.executable, "-c", SMALL_ROOM]) as server:
        visit(tab, f"{server.url}/your_data?lang=en&at=all")
        for megabytes, rows in ((0.8, "8,388"), (0.81, "8,493"), (0.82, "8,598")):
            choose_file(tab, sized_file(megabytes))
            expect(tab.get_by_text(f"{rows} rows and 11 columns")).to_be_visible()
            settle(tab)
            for way in ("Tuning", "Your own"):  # the uploader leaves the screen, and returns empty
                tab.get_by_test_id("stTopNavSection").get_by_text("Practice").click()
                tab.get_by_test_id("stTopNavDropdownLink").filter(has_text=way).click()
                settle(tab)
        tab.goto("about:blank")
