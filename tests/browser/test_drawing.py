import numpy as np
import pytest
from playwright.sync_api import expect

from ensemble_core.data.drawn import HIGH, LOW, points_of
from ensemble_core.ensembles.surfaces import CELLS, window_of
from ensemble_core.libraries.lightgbm import lightgbm_model
from ensemble_core.methods import METHODS
from tests.browser.driving import PHONE, address, figures, settle, visit
from tests.browser.surfaces import DATA, LIBRARY, painted


def pixel(tab, across, up):
    box = tab.locator("canvas.surface").first.bounding_box()
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def stroke(tab, tool, start, end):
    tab.locator(f".tools [value='{tool}']").click()
    tab.mouse.move(*pixel(tab, *start))
    tab.mouse.down()
    tab.mouse.move(*pixel(tab, *end), steps=25)
    tab.mouse.up()


def drawn(tab):
    settle(tab)
    X, y = points_of(address(tab).get("points", ""))
    return (X - LOW) / (HIGH - LOW), y


def test_paint_move_erase_and_undo_and_then_share_the_link(tab, open_tab, url):
    visit(tab, f"{url}/?lang=en&data=drawn")
    stroke(tab, 0, (0.1, 0.8), (0.9, 0.8))
    stroke(tab, 1, (0.1, 0.2), (0.9, 0.2))  # without waiting for the server
    tab.get_by_test_id("stMetric").first.wait_for()
    X, y = drawn(tab)
    assert min(np.bincount(y)) >= 10 and np.array_equal(X[:, 1] < 0.5, y == 1)
    assert painted(tab)[CELLS // 10].all() and not painted(tab)[-CELLS // 10].any()

    stroke(tab, "move", X[0], (0.5, 0.5))
    assert drawn(tab)[0][0] == pytest.approx([0.5, 0.5], abs=0.01)
    stroke(tab, "erase", (0.05, 0.2), (0.3, 0.2))
    assert len(drawn(tab)[1]) < len(y)
    tab.get_by_role("button", name="Start from XOR").click()
    assert len(drawn(tab)[1]) == 150
    for _ in range(3):
        tab.locator(".tools [value=undo]").click()
    assert np.array_equal(drawn(tab)[0], X)

    visit(other := open_tab(), tab.url)
    assert figures(other) == figures(tab) and np.array_equal(painted(other), painted(tab))


def test_a_finger_paints_without_scrolling_and_so_does_the_keyboard(open_tab, url):
    tab = open_tab(viewport=PHONE, has_touch=True)
    visit(tab, f"{url}/?lang=ja&data=drawn")
    canvas, main = tab.locator("canvas.points"), tab.get_by_test_id("stMain")
    canvas.evaluate("canvas => canvas.scrollIntoView({ block: 'center' })")
    scrolled, screen = main.evaluate("main => main.scrollTop"), tab.context.new_cdp_session(tab)
    for step, up in enumerate(np.linspace(0.3, 0.9, 20)):
        touch = dict(zip("xy", pixel(tab, 0.5, up), strict=True))
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [touch]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert len(drawn(tab)[1]) >= 6 and main.evaluate("main => main.scrollTop") == scrolled

    tab.locator(".tools [value='1']").press("Enter")
    for key in ("ArrowLeft", "Enter", "ArrowLeft", "Enter"):
        canvas.press(key)
    assert drawn(tab)[1].sum() == 2


def test_the_probe_adds_up_to_each_librarys_score_under_one_scrubber(tab, url):
    visit(tab, f"{url}/?lang=en&versus=forest")
    tab.locator(".scrubber").fill("30")
    tab.mouse.click(*pixel(tab, 108.5 / CELLS, 120.5 / CELLS))
    probes = tab.get_by_test_id("probe")
    expect(probes.last).to_contain_text("26 more")
    boosted = (
        METHODS["lightgbm"].for_classes.build(lightgbm_model, 2, 350).set_params(n_estimators=30)
    )
    forest = LIBRARY["forest"](METHODS["forest"].for_classes).set_params(n_estimators=30)
    # A click lands on a whole pixel, which may be in the next cell.
    near = window_of(DATA).points(CELLS).reshape(CELLS, CELLS, 2)[119:122, 107:110].reshape(-1, 2)
    scores = np.c_[
        boosted.fit(*DATA.train).predict(near, raw_score=True),
        2 * forest.fit(*DATA.train).predict_proba(near)[:, 1] - 1,
    ]
    totals = [float(probe.get_attribute("data-total")) for probe in probes.all()]
    assert np.isclose(scores, totals, atol=1e-4).all(axis=1).any()
