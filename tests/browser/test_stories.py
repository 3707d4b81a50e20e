"""Lessons in steps: the screen, the history, the keyboard, and a picture that follows the thumb."""

import re

import pytest
from playwright.sync_api import expect

from pages.ui.text import Text
from tests.app.every_page import every_lesson
from tests.browser.driving import LAPTOP, PHONE, address, settle, slider, visit
from tests.browser.screens import assert_equal_to_its_address
from tests.browser.stories import go_to_step, misfit, steps_of

COUNT_TILES = """(picture) => {
  window.counts = new Set();
  const note = () => counts.add(picture.querySelectorAll('.tile:not(.empty)').length);
  new MutationObserver(note).observe(picture, { childList: true });
}"""
MOVING = "(picture) => picture.getRootNode().getAnimations().length"


def title_of(name):
    return Text("en", "bagging").passages[f"step.{name}"].partition("\n")[0]


def expect_step(tab, name):
    expect(tab.locator("h2").first).to_have_text(title_of(name))
    settle(tab)
    assert address(tab)["at"] == name


@every_lesson
@pytest.mark.parametrize(("language", "size"), [("ja", LAPTOP), ("en", PHONE)], ids=["ja", "en"])
def test_each_step_fits_its_screen(open_tab, url, slug, language, size):
    tab = open_tab(viewport=size)
    shown = steps_of(tab, f"{url}/{slug}?lang={language}")
    faults = {name: misfit(tab, is_first=place == 1) for place, name in shown}
    assert len(faults) > 5 and {name: fault for name, fault in faults.items() if fault} == {}


def test_next_the_strip_and_the_browsers_back_all_lead_to_their_step(tab, open_tab, url):
    visit(tab, f"{url}/bagging?lang=en")
    tab.get_by_role("button", name="Draw the rest").click()
    expect(tab).to_have_url(re.compile("draws=12"))
    tab.get_by_role("button", name="Next").click()
    expect_step(tab, "one_tree")
    go_to_step(tab, "many_trees")
    slider(tab, "n_estimators").press("End")
    settle(tab)
    assert_equal_to_its_address(tab, open_tab)
    for go, name in ((tab.go_back, "one_tree"), (tab.go_back, "sample")):
        go()
        expect_step(tab, name)
    assert address(tab)["draws"] == "12"
    for name in ("one_tree", "many_trees"):
        tab.go_forward()
        expect_step(tab, name)
    assert address(tab)["n_estimators"] == "11"

    visit(tab, f"{url}/?lang=en")
    tab.get_by_text("Continue:").click()
    expect_step(tab, "many_trees")
    visit(tab, f"{url}/bagging")
    expect_step(tab, "many_trees")


def test_by_keyboard_the_focus_follows_the_step_which_is_announced(tab, url):
    visit(tab, f"{url}/bagging?lang=en&at=vote")
    tab.get_by_role("button", name="Next").press("Enter")
    heading = tab.locator("h2#better")
    expect(heading).to_be_focused()
    expect(tab.locator(".strip [role=status]")).to_have_text(f"Step 5 of 10: {title_of('better')}")
    settle(tab)
    tab.get_by_role("button", name="Better").press("Enter")
    expect(tab.get_by_text("You guessed it")).to_be_visible()
    expect(heading).to_be_focused()
    settle(tab)
    tab.keyboard.press("ArrowRight")
    expect(tab.locator("h2#algorithm")).to_be_focused()
    settle(tab)
    tab.keyboard.press("ArrowLeft")
    expect(heading).to_be_focused()
    tab.reload()
    expect(tab.get_by_text("You guessed it")).to_be_visible()


@pytest.mark.parametrize("is_touch", [False, True], ids=["mouse", "touch"])
def test_the_picture_follows_the_thumb_before_it_is_let_go(open_tab, url, is_touch):
    tab = open_tab(viewport=PHONE, has_touch=True) if is_touch else open_tab()
    visit(tab, f"{url}/bagging?lang=en&at=many_trees&n_estimators=1")
    tab.get_by_test_id("picture").evaluate(COUNT_TILES)
    box = slider(tab, "n_estimators").bounding_box()
    screen = tab.context.new_cdp_session(tab)

    def point(kind, share):
        x, y = box["x"] + 9 + share * (box["width"] - 18), box["y"] + box["height"] / 2
        if is_touch:
            points = [] if kind == "End" else [{"x": x, "y": y}]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        else:
            tab.mouse.move(x, y)
            {"Start": tab.mouse.down, "End": tab.mouse.up}.get(kind, lambda: None)()

    point("Start", 0)
    for trees in (4, 8, 11, 6):
        point("Move", (trees - 1) / 10)
        tab.wait_for_function(f"counts.has({trees})")
    assert slider(tab, "n_estimators").bounding_box() == box
    point("End", 0.5)
    settle(tab)
    assert address(tab)["n_estimators"] == "6"


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_a_drawn_card_moves_unless_motion_is_reduced(open_tab, url, motion, moves):
    tab = open_tab(reduced_motion=motion)
    visit(tab, f"{url}/bagging?lang=en")
    picture = tab.get_by_test_id("picture")
    picture.evaluate(
        f"(picture) => new MutationObserver(() => (window.moving = [({MOVING})(picture)]))"
        ".observe(picture, { childList: true })"
    )
    tab.get_by_role("button", name="Draw a card").click()
    assert bool(tab.wait_for_function("window.moving").json_value()[0]) == moves


def test_a_slide_has_large_type_and_stays_a_slide(tab, url):
    visit(tab, f"{url}/bagging?lang=en&at=vote&focus=1")
    expect(tab.locator(".strip")).to_be_hidden()
    assert tab.locator("h2").bounding_box()["height"] > 40 and not misfit(tab, is_first=False)
    tab.keyboard.press("PageUp")
    expect_step(tab, "many_trees")
    assert address(tab)["focus"] == "1"
    tab.get_by_role("button", name="Show the whole page").click()
    expect(tab.locator(".strip")).to_be_visible()


def test_a_half_typed_last_line_outlasts_a_reload(tab, url):
    visit(tab, f"{url}/bagging?lang=en&at=formula")
    tab.get_by_role("textbox").fill("0.31")
    tab.reload()
    expect(tab.get_by_role("textbox")).to_have_value("0.31")


def test_on_a_phone_the_dock_does_not_take_a_tap_on_check(open_tab, url):
    tab = open_tab(viewport=PHONE, has_touch=True)
    visit(tab, f"{url}/adaboost?lang=en&at=all")
    card = tab.locator(".st-key-problem-adaboost_vote")
    card.get_by_role("textbox").fill("123")
    check = card.get_by_role("button", name="Check")
    check.evaluate("(button) => button.scrollIntoView({ block: 'end' })")
    box = check.bounding_box()
    tab.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(card.get_by_test_id("stAlert")).to_be_attached()


def test_on_a_phone_a_charts_toolbar_does_not_take_a_tap_on_the_control_above(open_tab, url):
    tab = open_tab(viewport=PHONE, has_touch=True)
    visit(tab, f"{url}/adaboost_by_hand?lang=ja&side=left")
    chart = tab.get_by_test_id("stVegaLiteChart").first
    chart.tap(position={"x": 5, "y": 5})
    toolbar = tab.get_by_test_id("stElementToolbarButtonContainer").first
    expect(toolbar).to_be_visible()
    assert toolbar.bounding_box()["y"] >= chart.bounding_box()["y"] - 1
    tab.get_by_role("radio", name="右").tap()
    expect(tab).to_have_url(re.compile("side=right"))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_first_screen_says_what_an_ensemble_is_and_shows_its_scores(tab, url, language):
    visit(tab, f"{url}/?lang={language}")
    term = re.search(r"\*\*(.*?)\*\*", Text(language, "home")("introduction"))[1]
    expect(tab.locator("strong").get_by_text(term, exact=True).first).to_be_in_viewport()
    for part in (tab.get_by_test_id("stage"), tab.get_by_test_id("stMetricValue").first):
        expect(part).to_be_in_viewport(ratio=1)
