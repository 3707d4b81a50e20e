"""What one visitor's work does to another's, with fits that end only on cue."""

import sys

from playwright.sync_api import expect

from tests.app.test_own_table import awkward_file
from tests.browser.driving import serving, settle, slider, visit
from tests.browser.test_own_table import READING_ON_CUE

FITTING_ON_CUE = """
import os, pathlib, time
from ensemble_core.ensembles import trials
errors, folder = trials.staged_errors, pathlib.Path(os.environ["FOLDER"])
def held(*given):
    with (folder / "fits").open("a") as fits: fits.write("x")
    try:
        while (folder / "hold").exists(): time.sleep(0.05)
    finally:
        (folder / "ended").touch()
    return errors(*given)
trials.staged_errors = held
from pages.runtime import worker
worker.PATIENCE = float(os.environ["PATIENCE"])
from ensemble_core.launch import main
main()
"""


def test_of_many_quick_moves_only_the_first_and_the_last_are_fitted(tab, tmp_path):
    command = [sys.executable, "-c", FITTING_ON_CUE]
    with serving(command, env={"FOLDER": str(tmp_path), "PATIENCE": "600"}) as server:
        visit(tab, f"{server.url}/?method=forest&noise=0&n_estimators=500")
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


def came_true(tab, condition):
    return any(condition() or tab.wait_for_timeout(100) for _ in range(600))


def test_a_second_uploader_is_told_to_wait_and_a_lesson_does_not(open_tab, tmp_path):
    command, tabs = [sys.executable, "-c", READING_ON_CUE], [open_tab() for _ in range(3)]
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": awkward_file()}
    with serving(command, env={"CUE": str(tmp_path / "cue")}) as server:
        for tab in tabs[:2]:
            visit(tab, f"{server.url}/your_data?lang=en")
            tab.locator("input[type=file]").set_input_files(file)
            expect(tab.get_by_text("Reading the table")).to_be_visible()
        expect(tabs[1].get_by_text("waiting for its turn")).to_be_in_viewport()
        visit(tabs[2], f"{server.url}/adaboost")
        (tmp_path / "cue").touch()
        for tab in tabs[:2]:
            expect(tab.get_by_text("150 rows and 9 columns")).to_be_visible()
            expect(tab.get_by_text("waiting for its turn")).to_be_hidden()
        for tab in tabs:
            tab.goto("about:blank")


def sized_file(megabytes):
    rows = int(megabytes * 2**20) // 400
    lines = (f"{'note ' * 78}{n},{n % 97},{n % 2}" for n in range(rows))
    return {
        "name": "a.csv",
        "mimeType": "text/csv",
        "buffer": "\n".join(["note,x,y", *lines]).encode(),
    }


def test_a_full_server_turns_a_large_file_away_and_takes_it_once_there_is_room(open_tab):
    command = [sys.executable, "-m", "streamlit", "run", "app.py"]
    command.append("--server.disconnectedSessionTTL=2")
    first, second, large = open_tab(), open_tab(), sized_file(5)

    def send(tab, file):
        tab.locator("input[type=file]").set_input_files(file)
        settle(tab)

    with serving(command, env={"ENSEMBLE_LAB_ROOM_MB": "15"}) as server:
        visit(first, f"{server.url}/your_data?lang=en")
        send(first, large)
        expect(first.get_by_text("13,107 rows")).to_be_visible()
        visit(second, f"{server.url}/your_data?lang=ja")
        send(second, sized_file(1))
        expect(second.get_by_text("2,621 行").first).to_be_visible()
        send(second, large)
        expect(second.get_by_text("いま預かっている表でいっぱいです")).to_be_visible()
        expect(second.get_by_text("2,621 行").first).to_be_visible()

        first.goto("about:blank")
        second.wait_for_timeout(5000)
        send(second, large | {"name": "b.csv"})
        expect(second.get_by_text("13,107 行").first).to_be_visible()
        second.goto("about:blank")


def test_a_lone_visitors_earlier_files_take_no_room(tab):
    with serving(env={"ENSEMBLE_LAB_ROOM_MB": "8"}) as server:
        visit(tab, f"{server.url}/your_data?lang=en")
        for megabytes, rows in ((2, "5,242"), (2.1, "5,505"), (2.2, "5,767")):
            tab.locator("input[type=file]").set_input_files(sized_file(megabytes))
            expect(tab.get_by_text(f"{rows} rows and 3 columns")).to_be_visible()
            settle(tab)
            for way in ("Tuning", "Your own"):  # the uploader leaves the screen, and returns empty
                tab.get_by_test_id("stTopNavSection").get_by_text("Practice").click()
                tab.get_by_test_id("stTopNavDropdownLink").filter(has_text=way).click()
                settle(tab)
        tab.goto("about:blank")
