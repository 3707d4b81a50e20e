"""Every chart that has rounds has Play."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import settle, visit

LINKS = ["forest?", "adaboost?", "lightgbm_leaves?", "paths?", "sparsity?bet=lasso&", "tuning?"]
CURVES = ".line_by_round_pathgroup, .point_by_round_marks"
HIDDEN_SHARE = "(curves) => parseFloat(getComputedStyle(curves).clipPath.split(' ')[1]) || 0"


@pytest.mark.parametrize("slug", ["gbdt", "margins", "stacking"])
def test_a_slider_inside_a_chart_plays_to_its_end(tab, url, slug):
    visit(tab, f"{url}/{slug}?lang=en&at=lab")
    slider = tab.locator(".vega-bind input").first
    last = slider.get_attribute("max")
    slider.fill(str(int(last) - 3))
    tab.locator(".vega-bind .play-chart").first.click()
    expect(slider).to_have_value(last, timeout=30_000)
    tab.wait_for_url(f"**step={last}*")


@pytest.mark.parametrize("link", LINKS)
def test_curves_grow_from_the_left_and_end_whole(tab, url, link):
    visit(tab, f"{url}/{link}lang=ja&at=lab")
    chart = tab.locator(f"[data-testid=stVegaLiteChart]:has({CURVES})").first
    curves, button = chart.locator(CURVES), chart.locator(".play-chart")
    at_start = f"""(button) => (button.click(),
      ({HIDDEN_SHARE})(button.parentElement.querySelector('{CURVES}')))"""
    assert button.evaluate(at_start) > 90
    button.evaluate("(button) => button.innerText.includes('■') && button.click()")
    expect(button).to_have_text("▶ 再生")
    tab.locator("[data-slider=noise] input").press("Shift")  # at any other control, they end
    assert curves.evaluate(HIDDEN_SHARE) == 0


def test_a_round_that_the_server_draws_plays_from_the_start_to_the_end(tab, url):
    visit(tab, f"{url}/xgboost_gain?lang=en&n_estimators=3&tree=3")
    button = tab.locator(".st-key-playable-tree .play-chart")
    button.click()
    for round_ in (1, 2, 3):
        tab.wait_for_function(f"new URLSearchParams(location.search).get('tree') == {round_}")
    settle(tab)
    expect(button).to_have_text("▶ Play")


def test_the_probe_follows_a_picked_point_and_reads_a_stack(tab, url):
    for slug, written in (("adaboost", "more"), ("stacking", "SVM")):
        visit(tab, f"{url}/{slug}?lang=en&at=lab")
        tab.locator("canvas.points").first.click()
        expect(tab.locator(".probe p").first).to_contain_text(written)


def test_a_preset_moves_the_track_of_a_slider_inside_a_chart(tab, url):
    visit(tab, f"{url}/margins?lang=en&at=lab&step=5")
    tab.locator('[class*="-preset-noisy"] button').click()
    settle(tab)
    track = "(slider) => [slider.value, slider.style.cssText]"
    after_the_preset = tab.locator(".vega-bind input").first.evaluate(track)
    visit(tab, tab.url)
    assert after_the_preset == tab.locator(".vega-bind input").first.evaluate(track)
    visit(tab, f"{url}/margins?lang=en&at=lab&step=5")
    assert tab.locator(".vega-bind input").first.evaluate(track)[1] != after_the_preset[1]
