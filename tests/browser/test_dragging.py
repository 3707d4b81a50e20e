"""A handle follows the pointer in the browser, and the server hears once, on release."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.dragging import PLACES, Finger, Mouse, centre, messages, open_place, pull
from tests.browser.driving import LAPTOP, PHONE, settle
from tests.browser.screens import assert_equal_to_its_address

SCROLLED = "document.querySelector('[data-testid=stMain]').scrollTop"
# How far the handle is from the nearest thing that the chart draws there: an edge, or the outlier.
MISFIT = """(handle) => {
  const own = handle.getBoundingClientRect(), isRing = handle.matches('.ring');
  const chart = handle.getRootNode().host.closest('[class*=st-key-drag-]');
  const kinds = isRing ? '.mark-symbol > [fill="#ad8f13"]' : ':is(.mark-rect, .mark-rule) > *';
  const gaps = [...chart.querySelectorAll(`.role-mark${kinds}`)].map((mark) => {
    const box = mark.getBoundingClientRect();
    if (isRing) return Math.hypot(box.x + box.width / 2 - own.x, box.y + box.height / 2 - own.y);
    return Math.abs(own.width ? box.top - own.top : box.left - own.left);
  });
  return Math.min(...gaps);
}"""


@pytest.mark.parametrize("place", PLACES.values(), ids=PLACES)
@pytest.mark.parametrize(
    ("kind", "size"), [(Mouse, LAPTOP), (Finger, PHONE)], ids=["mouse", "touch"]
)
def test_a_drag_shows_the_servers_figure_and_sends_one_message(open_tab, url, place, kind, size):
    tab = open_tab(viewport=size, has_touch=kind is Finger)
    sent, pointer = messages(tab), kind(tab)
    box = open_place(tab, url, place)
    handle, grip, figure = (box.locator(part) for part in (".handle", ".grip", ".figure"))
    start, scrolled, before = centre(grip), tab.evaluate(SCROLLED), figure.text_content()
    assert handle.evaluate(MISFIT) < 2
    sent.clear()

    pull(pointer, start, place.travel)
    settle(tab)
    expect(figure).to_be_visible()
    step, shown = box.locator(".step").inner_text(), figure.inner_text()
    assert shown != before and sent == []
    assert tab.evaluate(SCROLLED) == scrolled
    moved = [now - then for now, then in zip(centre(grip), start, strict=True)]
    assert moved == pytest.approx(place.travel, rel=0.45, abs=1)  # to the nearest step

    pointer.release()
    tab.wait_for_url(lambda address: f"{place.name}={step}&" in f"{address}&")
    settle(tab)
    assert len(sent) == 1
    assert tab.locator(place.printed.format(step=step)).last.inner_text() == shown
    assert figure.text_content() == shown
    assert handle.evaluate(MISFIT) < 2

    if kind is Finger:
        chart = box.bounding_box()
        pull(pointer, (chart["x"] + 60, chart["y"] + 75), (0, -60))
        pointer.release()
        settle(tab)
        assert tab.evaluate(SCROLLED) > scrolled and len(sent) == 1


def test_a_drag_ends_on_the_screen_that_its_address_opens(tab, open_tab, url):
    box = open_place(tab, url, PLACES["tree"])
    pull(Mouse(tab), centre(box.locator(".grip")), (900, 0))
    tab.mouse.up()
    tab.wait_for_url(re.compile("threshold=2.5"))
    settle(tab)
    assert_equal_to_its_address(tab, open_tab)


def test_the_handle_follows_the_slider_the_column_and_the_width(tab, url):
    handle = open_place(tab, url, PLACES["tree"]).locator(".handle")
    tab.locator("[class*=st-key-tree-threshold]").get_by_role("slider").press("ArrowRight")
    expect(handle).to_have_attribute("aria-valuenow", "0.05")
    tab.locator("[class*=st-key-tree-column] button").last.click()
    expect(handle).to_have_attribute("aria-orientation", "vertical")
    for size in (LAPTOP, {"width": 1000, "height": 700}, PHONE):
        tab.set_viewport_size(size)
        settle(tab)
        assert handle.evaluate(MISFIT) < 2


def test_arrow_keys_move_it_and_escape_or_a_mere_click_sends_nothing(tab, url):
    sent = messages(tab)
    box = open_place(tab, url, PLACES["adaboost_by_hand"])
    handle, grip = box.locator(".handle"), box.locator(".grip")
    sent.clear()
    grip.click()
    pull(Mouse(tab), centre(grip), (150, 0))
    tab.keyboard.press("Escape")
    tab.mouse.up()
    settle(tab)
    assert sent == [] and handle.get_attribute("aria-valuenow") == "3.5"

    for key, cut in (("ArrowRight", "4.5"), ("Home", "0.5")):
        tab.keyboard.press(key)
        tab.wait_for_url(re.compile(f"cut={cut}"))
        settle(tab)
    assert len(sent) == 2
