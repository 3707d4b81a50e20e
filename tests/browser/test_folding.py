"""A move of the sliders leaves out what is below the screen, and the learner never misses it."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import LAPTOP, PHONE, figures, settle, slider, visit
from tests.browser.test_frame import address

SCROLL = "(main) => [main.scrollTop, main.scrollHeight]"


def folded(tab, link):
    visit(tab, link)
    sections = tab.locator("h2").count()
    slider(tab, "noise").press("ArrowRight")
    settle(tab)
    assert tab.locator("h2").count() < sections
    return sections


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
@pytest.mark.parametrize("slug", ["", "adaboost"])
def test_scrolling_brings_the_rest_back_with_the_new_settings(open_tab, url, slug, size):
    tab, fresh = open_tab(viewport=size), open_tab(viewport=size)
    sections = folded(tab, f"{url}/{slug}?lang=en")
    expect(tab.locator(".unfold")).not_to_be_in_viewport()
    main = tab.get_by_test_id("stMain")
    top, _ = main.evaluate(SCROLL)
    main.evaluate("(main) => main.scrollBy(0, 900)")
    expect(tab.locator("h2")).to_have_count(sections, timeout=60_000)
    settle(tab)
    visit(fresh, tab.url)
    assert figures(tab) == figures(fresh) and main.evaluate(SCROLL)[0] == top + 900


def test_a_section_in_view_follows_the_move_and_stays_where_it_is(tab, url):
    visit(tab, f"{url}/adaboost?lang=en")
    tab.locator("#agreement").evaluate("(heading) => heading.scrollIntoView()")
    table = tab.locator("[data-testid=stMarkdown] table").first
    before = table.inner_text()
    slider(tab, "learning_rate").press("ArrowLeft")
    settle(tab)
    assert table.inner_text() != before and not tab.locator("#summary").count()
    expect(table).to_be_in_viewport()


def test_a_setting_below_the_fold_stays_in_the_address(tab, url):
    folded(tab, f"{url}/explain?lang=en&threshold=0.2")
    assert address(tab)["threshold"] == "0.2"


def test_the_contents_and_a_sliders_link_reach_folded_sections(tab, url):
    sections = folded(tab, f"{url}/xgboost_gain?lang=en")
    tab.locator(".where summary").click()
    expect(tab.locator(".where nav button")).to_have_count(sections, timeout=60_000)
    slider(tab, "noise").press("ArrowRight")
    expect(tab.locator(".unfold")).to_be_attached(timeout=60_000)
    link = tab.locator(".st-key-live-n_estimators a")
    link.click()
    expect(tab.locator(link.get_attribute("href"))).to_be_in_viewport(timeout=60_000)


@pytest.mark.parametrize("way", ["Control+f", "Reset", "keyboard", "another page"])
def test_other_ways_to_want_the_rest(tab, url, way):
    folded(tab, f"{url}/adaboost?lang=en")
    if way == "Reset":
        tab.get_by_role("button", name="Reset").click()
    elif way == "keyboard":
        tab.locator(".unfold").focus()
    elif way == "another page":
        tab.get_by_test_id("stTopNavSection").first.click()
        tab.get_by_test_id("stTopNavDropdownLink").first.click()
    else:
        tab.keyboard.press(way)
    expect(tab.locator("#summary")).to_be_attached(timeout=60_000)


def test_a_half_typed_reply_outlasts_a_move(tab, url):
    visit(tab, f"{url}/adaboost_by_hand?lang=en")
    reply = tab.locator("[class*=st-key-problem-] input[type=text]").first
    reply.fill("0.4")
    tab.get_by_test_id("stMain").evaluate("(main) => main.scrollTo(0, 0)")
    slider(tab, "noise").press("ArrowRight")
    settle(tab)
    expect(reply).to_have_value("0.4")
