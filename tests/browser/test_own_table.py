import sys

import pytest
from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from tests.app.own_tables import NAMES, awkward_file
from tests.browser.driving import serving, settle, upload, visit
from tests.browser.screens import BLANK_CHARTS
from tests.browser.stories import go_to_step


def compare(tab):
    go_to_step(tab, "compare")
    tab.get_by_role("button", name="Compare", exact=True).click()
    expect(tab.locator("h2#verdict")).to_be_visible(timeout=60_000)
    settle(tab)


def test_the_browsers_back_and_a_reload_keep_the_stage_and_its_results(tab, url):
    visit(tab, f"{url}/compare?lang=en&methods=tree&data=wine")
    tab.get_by_role("button", name="Compare", exact=True).click()
    expect(tab.locator("h2#verdict")).to_be_visible(timeout=60_000)
    settle(tab)
    tab.get_by_role("button", name="Next").click()
    expect(tab.locator("h2#choose")).to_be_focused()
    settle(tab)
    tab.go_back()
    expect(tab.locator("h2#verdict")).to_be_visible()
    settle(tab)
    tab.go_forward()
    expect(tab.locator("h2#choose")).to_be_visible()
    settle(tab)
    tab.reload()
    expect(tab.locator("h2#columns")).to_be_visible(timeout=60_000)
    assert "data=wine" in tab.url and tab.locator("h2#verdict").count() == 0


@pytest.mark.parametrize("columns", [NAMES, ["it's \\", '"); x']], ids=["charts", "stage"])
def test_names_stay_literal_and_the_table_stays_with_its_visitor(open_tab, url, columns):
    tab = open_tab()
    visit(tab, f"{url}/your_data?lang=en&methods=tree")
    upload(tab, awkward_file(columns=columns))
    compare(tab)
    go_to_step(tab, "choose")
    assert set(columns) <= set(tab.locator("svg text").all_text_contents())
    go_to_step(tab, "predict")

    for page in ("Playground", "Rule ensembles"):
        tab.get_by_test_id("stPageLink").get_by_text(page).click()
        settle(tab)
        assert tab.evaluate(BLANK_CHARTS) == 0
        assert "![a](b)" in "".join(tab.locator("svg text, .legend li").all_text_contents())
        assert tab.locator("[data-testid=stMain] img, [data-testid=stException]").count() == 0
        stranger = open_tab()
        visit(stranger, tab.url)
        expect(stranger.get_by_text("A built-in table is shown instead")).to_be_visible()
        assert columns[1] not in stranger.locator("body").inner_text()
        tab.go_back()
        settle(tab)

    go_to_step(tab, "preview")
    tab.get_by_text("日本語").click()
    expect(tab.get_by_text("150 行、")).to_be_visible()


def test_stop_keeps_what_has_finished(tab, url):
    visit(tab, f"{url}/compare?lang=en&n_estimators=500&methods=stacking")
    tab.get_by_role("button", name="Compare", exact=True).click()
    expect(tab.get_by_text("Running: Stacking")).to_be_visible()
    tab.get_by_role("button", name="Stop", exact=True).click()
    expect(tab.get_by_role("button", name="Continue")).to_be_enabled()
    expect(tab.get_by_role("cell", name="Linear model")).to_be_visible()
    expect(tab.get_by_text("Provisional.")).to_be_visible()


WATCHING_TEMPORARY_FILES = """
import os, pathlib, tempfile
def noted(self): pathlib.Path(os.environ["EVIDENCE"]).touch()
tempfile.SpooledTemporaryFile.rollover = noted
from ensemble_core.launch import main
main()
"""


def test_a_large_upload_is_not_spooled_to_disk(tab, tmp_path):
    header, rows = awkward_file().split(b"\n", 1)
    command = [sys.executable, "-c", WATCHING_TEMPORARY_FILES]
    with serving(command, env={"EVIDENCE": str(tmp_path / "spooled")}) as server:
        visit(tab, f"{server.url}/your_data?lang=en")
        upload(tab, header + b"\n" + rows * 250)
        tab.goto("about:blank")
    assert not (tmp_path / "spooled").exists()


def test_a_long_prediction_can_be_stopped_and_then_downloaded(tab, url):
    header, rows = awkward_file().split(b"\n", 1)
    visit(tab, f"{url}/your_data?lang=en&methods=lightgbm&model=lightgbm")
    upload(tab, awkward_file())
    compare(tab)
    go_to_step(tab, "predict")
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": header + b"\n" + rows * 400}
    tab.locator("input[type=file]").last.set_input_files(file)
    tab.get_by_role("button", name="Stop", exact=True).click()
    tab.get_by_role("button", name="Predict the rows").click()
    expect(tab.get_by_text("Rows predicted: 60,000")).to_be_visible(timeout=120_000)
    tab.get_by_role("button", name="Also make an XLSX file").click()
    expect(tab.get_by_text("Download the predictions (XLSX)")).to_be_visible(timeout=120_000)
    with tab.expect_download() as download:
        tab.get_by_text("Download the predictions (XLSX)").click()
    with download.value.path().open("rb") as saved:
        book = CalamineWorkbook.from_filelike(saved)
    assert book.get_sheet_by_index(0, load_merged_cells=False).height == 60_001
    assert tab.locator("[data-testid=stMain] img, [data-testid=stException]").count() == 0
