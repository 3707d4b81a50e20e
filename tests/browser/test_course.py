"""What holds for every page in a real browser."""

import pytest

from pages.ui.site_map import COURSE
from pages.ui.text import Text
from tests.browser.driving import LAPTOP, PHONE, PICTURES, settle, slider, visit, wait_until_in_view
from tests.browser.screens import BLANK_CHARTS, TOO_WIDE
from tests.browser.stories import dashboard

ON_REQUEST = [entry.slug for entry in COURSE if not entry.is_live]


@pytest.mark.parametrize("slug", [entry.slug for entry in COURSE])
@pytest.mark.parametrize(("language", "size"), [("en", LAPTOP), ("ja", PHONE)], ids=["en", "ja"])
def test_the_page_renders_cleanly(open_tab, url, slug, language, size):
    tab = open_tab(viewport=size)
    visit(tab, dashboard(url, slug, language))
    assert tab.locator("h1").inner_text() == Text(language, slug)("title")
    assert tab.locator("html").get_attribute("lang") == language
    assert tab.locator("[data-testid=stException], .katex-error").count() == 0
    prose = tab.locator("[data-testid=stMain] :is(p, li, td)").all_inner_texts()
    assert [line for line in prose if "**" in line or "$" in line] == []
    assert tab.evaluate(BLANK_CHARTS) == 0
    assert tab.evaluate(TOO_WIDE) == []

    picture = tab.locator(PICTURES).first
    assert size == PHONE or slug in ON_REQUEST or picture.bounding_box()["y"] < size["height"] - 250
    for docked in tab.locator("[data-live]").all():
        box = docked.bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] <= size["height"]
    if size == LAPTOP and slug not in ON_REQUEST:
        assert_a_move_is_calm(tab, picture)
    elif slug not in ON_REQUEST:
        slider(tab, "noise").press("ArrowRight")
        settle(tab)
        wait_until_in_view(tab, picture)


def assert_a_move_is_calm(tab, picture):
    """A rebuilt picture blinks. Only one that must change its height, such as a tree, may be."""
    pictures, top = tab.locator("svg.marks, canvas.points"), picture.bounding_box()["y"]
    pictures.evaluate_all("all => (window.before = all.map((node) => [node, node.clientHeight]))")
    slider(tab, "noise").press("ArrowRight")
    settle(tab)
    is_calm = "(node, at) => node === before[at][0] || node.clientHeight !== before[at][1]"
    assert all(pictures.evaluate_all(f"all => all.map({is_calm})"))
    assert picture.bounding_box()["y"] == top
