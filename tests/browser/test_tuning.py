from playwright.sync_api import expect

from tests.browser.driving import figures, settle, slider, visit


def test_a_clicked_cell_joins_the_log_in_the_address(tab, url):
    visit(tab, f"{url}/tuning?lang=en&n_estimators=20")
    cells = tab.locator("[data-testid=stVegaLiteChart]").nth(1).locator(".mark-rect.role-mark path")
    cells.nth(5).click(position={"x": 5, "y": 5})
    expect(tab.get_by_text("Tried: 2 of 12")).to_be_visible()
    settle(tab)
    assert "num_leaves=4" in tab.url and "min_rows=80" in tab.url
    shown = figures(tab)
    visit(tab, tab.url)
    assert figures(tab) == shown


def test_a_slow_trial_is_stopped_from_the_first_screen(tab, url):
    visit(tab, f"{url}/tuning?lang=en&learning_rate=0.01&num_leaves=none&min_rows=2&n_estimators=1")
    slider(tab, "n_estimators").press("End")
    stop = tab.get_by_test_id("stMain").get_by_role("button", name="Stop")
    expect(stop).to_be_in_viewport(timeout=30_000)
    stop.click()
    expect(tab.get_by_text("This trial is stopped")).to_be_visible()
    tab.get_by_role("button", name="Run this trial").click()
    expect(tab.get_by_text("Tried: 0 of 12")).to_be_visible(timeout=60_000)
