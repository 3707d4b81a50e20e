"""The server is an ordinary Streamlit app, and nothing that happens to a fit brings it down."""

import shutil
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
from playwright.sync_api import expect

from pages.ui.text import Text
from tests.app.own_tables import awkward_file
from tests.benchmarks.crowding import NUMBERS, categories
from tests.benchmarks.learner import Learner, in_a_thread
from tests.browser.driving import (
    ROOT,
    came_true,
    figures,
    serving,
    settle,
    upload,
    visit,
    workers_of,
)

IMPORTING = """
import gc, os, sys
import pyarrow, threadpoolctl, sklearn.ensemble, streamlit
from starlette.formparsers import MultiPartParser
def state():
    return (dict(os.environ), sys.getswitchinterval(), gc.get_freeze_count(),
        threadpoolctl.threadpool_info(), MultiPartParser.spool_max_size,
        pyarrow.default_memory_pool().backend_name)
before = state()
import pages.course.lesson, pages.own_table.comparison, pages.own_table.preview
import psutil, threading
assert state() == before and not psutil.Process().children() and threading.active_count() == 1
"""


@pytest.mark.slow
def test_importing_the_pages_changes_nothing_in_the_process(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS")
    subprocess.run([sys.executable, "-c", IMPORTING], cwd=ROOT, check=True)


@pytest.mark.parametrize("slug", ["adaboost", "home"])
def test_a_link_opens_on_a_server_that_has_just_started(tab, slug):
    path = slug.replace("home", "")
    with serving() as server:
        visit(tab, f"{server.url}/{path}?lang=ja&noise=0.1")
        expect(tab.locator("h1")).to_have_text(Text("ja", slug)("title"))
        expect(tab.get_by_test_id("stTopNavSection").first).to_contain_text("平均")
        expect(tab.locator("[data-slider=noise] .value")).to_contain_text("0.1")
        assert figures(tab) and tab.url.startswith(f"{server.url}/{path}?lang=ja")
        tab.goto("about:blank")


@pytest.mark.parametrize("trees", [120, 300], ids=["in the server", "in a worker"])
def test_an_edit_to_the_code_shows_without_a_restart(tab, tmp_path, trees):
    for name in ("pages", "ensemble_core", ".streamlit"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "app.py", tmp_path)
    command = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.runOnSave=true"]
    with serving(command, tmp_path) as server:
        visit(tab, f"{server.url}/?method=lightgbm&n_estimators={trees}")
        before, builder = figures(tab), tmp_path / "ensemble_core/libraries/lightgbm.py"
        old_workers = workers_of(server)
        builder.write_text(builder.read_text().replace("rate=learning_rate", "rate=0.0001"))
        assert came_true(tab, lambda: figures(tab) not in ([], before))
        settle(tab)
        assert not tab.get_by_test_id("stException").count()
        assert came_true(tab, lambda: not any(each.is_running() for each in old_workers))
        tab.goto("about:blank")


def test_a_worker_that_is_killed_from_outside_costs_one_method(tab, open_tab):
    link = "your_data?lang=en&at=all&methods=stacking&n_estimators=80"

    def compare(tab):
        visit(tab, f"{server.url}/{link}")
        upload(tab, awkward_file())
        tab.get_by_role("button", name="Compare", exact=True).click()

    def scores(tab):
        expect(tab.get_by_role("cell", name="Stacking").first).to_be_visible(timeout=120_000)
        settle(tab)
        return (
            tab.locator("[data-testid=stMarkdown] table").first.locator("strong").all_inner_texts()
        )

    with serving() as server:
        compare(tab)
        expect(tab.get_by_text("Running: Stacking")).to_be_visible()
        tab.wait_for_timeout(500)
        for worker in workers_of(server):
            worker.kill()
        expect(tab.get_by_text("stopped unexpectedly")).to_be_visible()
        tab.get_by_role("button", name="Try again").click()
        after = scores(tab)
        compare(undisturbed := open_tab())
        assert len(after) == 3 and after == scores(undisturbed)
        for each in (tab, undisturbed):
            each.goto("about:blank")
        workers = workers_of(server)
    assert workers and came_true(tab, lambda: all(map(has_ended, workers))), "they outlived it"


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.slow
def test_500_abandoned_boosting_fits_leave_the_server_up_and_the_last_result_right():
    table = categories(500, 4, NUMBERS, 10).to_csv(index=False).encode()
    large = {"data": "yours", "n_estimators": 500, "num_leaves": 64, "learning_rate": 0.01}

    async def last_screen(url, n_moves):
        async with Learner(url, "your_data") as learner:
            await learner.open(lang="en")
            await learner.upload(table)
            learner.go_to("home")
            abandoned = 0
            while abandoned < n_moves:
                method = "lightgbm" if abandoned % 2 else "xgboost"
                await learner.ask(**large, method=method, seed=abandoned)
                # Mostly quick moves, and now and then one that lets the fit get well under way.
                abandoned += not await learner.ends_within(0.1 if abandoned % 25 > 1 else 0.6)
            _, screen = await learner.open(**large, method="lightgbm", seed=9999)
            assert not learner.errors and learner.figures
            return screen

    with serving() as server:
        assert in_a_thread(last_screen(server.url, 500)) == in_a_thread(last_screen(server.url, 0))
