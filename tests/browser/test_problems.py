import re

import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from pages.course.outline import LESSONS, PROBLEMS
from pages.course.problem import problem
from pages.course.problem_sets import IN_A_SET
from pages.ui.text import page_passages
from tests.browser.driving import PHONE, settle, visit
from tests.browser.screens import TOO_WIDE

FULL_WIDTH = str.maketrans("0123456789.-", "０１２３４５６７８９。ー")
HAS_FOCUS = "(kind) => document.activeElement.matches(`.st-key-problem-${kind} input`)"


def test_a_problem_is_solved_on_a_phone_by_keyboard_and_input_method_and_draws_no_chart(
    open_tab, url
):
    tab, sent, kind = open_tab(viewport=PHONE), [], "gbdt_round"
    tab.on("websocket", lambda socket: socket.on("framereceived", lambda f: sent.append(f)))
    visit(tab, f"{url}/gbdt_by_hand?lang=ja&at=all")
    card, keyboard = tab.locator(f".st-key-problem-{kind}"), tab.keyboard
    input_method = tab.context.new_cdp_session(tab)
    card.locator("input").first.focus()
    sent.clear()
    for at, step in enumerate(problem(kind, 1).steps):
        tab.wait_for_function(HAS_FOCUS, arg=kind)
        if step.options:
            for key in ["Space", *["ArrowRight"] * step.options.index(step.answer), "Tab"]:
                keyboard.press(key)
        else:
            typed = str(step.rounded).translate(FULL_WIDTH)
            composing = {"text": typed, "selectionStart": len(typed), "selectionEnd": len(typed)}
            input_method.send("Input.imeSetComposition", composing)
            keyboard.insert_text(typed)
        keyboard.press("Enter")
        expect(card.get_by_text("✓")).to_have_count(at + 1, timeout=30_000)
        settle(tab)
    expect(card.get_by_text("解けました")).to_be_visible()
    drawn = {ForwardMsg.FromString(frame).delta.new_element.WhichOneof("type") for frame in sent}
    assert "text_input" in drawn and "vega_lite_chart" not in drawn


def test_every_problems_working_fits_a_phone(open_tab, url):
    for language in ("ja", "en"):
        tab = open_tab(viewport=PHONE)
        visit(tab, f"{url}/teachers?lang={language}&paper=key&students=2&set={'_'.join(IN_A_SET)}")
        assert tab.locator(".st-key-paper h3").count() == 2 * len(PROBLEMS)
        assert tab.locator(".katex-error").count() == 0
        assert not re.search(r"\*\*|\$", "".join(tab.locator("p, td, th").all_inner_texts()))
        assert tab.evaluate(TOO_WIDE) == []


def test_a_class_gets_a_link_and_a_printed_page_for_each_student(open_tab, url):
    tab = open_tab(permissions=["clipboard-read", "clipboard-write"])
    visit(tab, f"{url}/teachers?lang=en&set=gini&seed=5&students=4")
    assert len(re.findall(rb"/Type /Page\b", tab.pdf())) == 4
    statement = tab.locator(".st-key-paper table").first.inner_text()
    tab.locator(".copy-address").click()
    tab.locator(".copy-address[data-done]").wait_for()
    visit(tab, tab.evaluate("navigator.clipboard.readText()"))
    assert tab.locator(".st-key-problem-gini table").inner_text() == statement


@pytest.mark.parametrize("language", ["ja", "en"])
def test_every_derivation_and_fold_fits_a_phone_when_open(open_tab, url, language):
    tab = open_tab(viewport=PHONE)
    for slug in LESSONS:
        if any(key.startswith("derive.") for key in page_passages(language, slug)):
            visit(tab, f"{url}/{slug}?lang={language}&at=all")
            tab.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
            for button in tab.locator('[class*="st-key-derive-"] button:visible').all():
                while re.search(r"\d", label := button.inner_text()):
                    button.press("Enter")
                    expect(button).not_to_have_text(label, timeout=30_000)
            assert tab.locator(".katex-error").count() == 0, slug
            assert tab.evaluate(TOO_WIDE) == [], slug
