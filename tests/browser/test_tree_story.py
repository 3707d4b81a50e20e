"""The tree lesson's handle inside a step, and where its presets land."""

import pytest
from playwright.sync_api import expect

from tests.browser.dragging import Mouse, centre, pull
from tests.browser.driving import LAPTOP, PHONE, settle, visit


def test_a_drag_in_a_step_moves_that_steps_threshold(tab, url):
    visit(tab, f"{url}/tree?lang=en&at=drag")
    pull(Mouse(tab), centre(tab.locator(".grip")), (0, -80))
    settle(tab)
    height = tab.locator(".readout .step").inner_text()
    impurity = tab.locator(".readout .figure").inner_text()
    tab.mouse.up()
    tab.wait_for_url(lambda address: f"threshold={height}&" in f"{address}&")
    assert "at=drag" in tab.url and height != "-0.6"
    expect(tab.locator(".st-key-step-picture [data-testid=stCaptionContainer]")).to_contain_text(
        impurity
    )


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_memorise_the_noise_lands_on_the_trees_regions(open_tab, url, size):
    tab = open_tab(viewport=size)
    visit(tab, f"{url}/tree?lang=en&at=lab")
    tab.get_by_role("button", name="Memorise the noise").click()
    tab.wait_for_url(lambda address: "noise=0.5" in address)
    settle(tab)
    expect(tab.get_by_test_id("stVegaLiteChart").nth(1)).to_be_in_viewport(ratio=0.9)
