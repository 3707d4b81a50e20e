"""The progress record, in the browser that keeps it."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from pages.course.outline import LESSONS
from pages.course.progress import questions_of
from pages.ui.text import Text
from tests.browser.driving import (
    LAPTOP,
    ROOT,
    address,
    figures,
    find_browser,
    free_port,
    serving,
    settle,
    slider,
    visit,
)
from tests.browser.stories import go_to_step

KEY = "ensemble-lab-progress"
SAMPLE = ROOT / "tests" / "samples" / "progress-1.json"  # every later release must open it
SAMPLE_DAY = datetime(2027, 1, 1, 10, tzinfo=UTC)
SAMPLE_FACTS = json.loads(SAMPLE.read_text())["facts"]
QUESTIONS = questions_of("tree")
KEEPING_SOCKETS = """window.WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); window.socket = this; } }"""
UNREADABLE = {
    "damaged": SAMPLE.read_text()[:300],
    "over 2 MB": SAMPLE.read_text().replace("heavy", "x" * 2_000_000),
    "newer": SAMPLE.read_text().replace('"version": 1', '"version": 99'),
}


def stored(tab):
    return tab.evaluate("(key) => localStorage.getItem(key)", KEY)


def facts(tab):
    return json.loads(stored(tab))["facts"]


def store(tab, url, text):
    tab.goto(f"{url}/_stcore/health")
    tab.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])


def card(tab, item):
    return tab.locator(f".st-key-quiz-{item.replace('.', '-')}")


def answer(tab, item, option="x"):
    slug, _, key = item.partition(".")
    label = next(o.label for o in Text("en", slug).question(key)[1] if o.mark == option)
    card(tab, item).get_by_text(label, exact=True).click()
    card(tab, item).get_by_test_id("stAlert").wait_for()
    settle(tab)


def is_answered(tab, item):
    return card(tab, item).get_by_test_id("stAlert").count() == 1


def banner(tab):
    return tab.get_by_test_id("banner")


def load(tab, content):
    with tab.expect_file_chooser() as chooser:
        tab.locator(".load-progress").click()
    chooser.value.set_files({"name": "p.json", "mimeType": "", "buffer": content.encode()})
    banner(tab).wait_for()
    settle(tab)


def saved(tab):
    with tab.expect_download() as download:
        tab.locator(".save-progress").last.click()
    return download.value.path().read_text()


@pytest.fixture
def context(browser):
    """One browser's tabs, which may lose their server without failing the test."""
    made = browser.new_context(viewport=LAPTOP)
    yield made
    made.close()


def test_the_released_sample_opens_whole_and_never_shows_a_zero(tab, open_tab, url):
    store(tab, url, SAMPLE.read_text())
    tab.clock.set_system_time(SAMPLE_DAY)
    tab.add_init_script("""window.shown = new Set();
      const note = () => shown.add(document.body?.innerText.match(/0 of \\d|Start with/)?.[0]);
      new MutationObserver(note)
        .observe(document, { childList: true, subtree: true, characterData: true });""")
    visit(tab, url)
    assert tab.evaluate("[...shown].filter(Boolean)") == [] and facts(tab) == SAMPLE_FACTS
    for words in (f"1 / {len(LESSONS)}", "今日の復習：1 問", "★ チャレンジ達成"):
        expect(tab.get_by_text(words)).to_have_count(1)
    tab.get_by_test_id("stTopNavSection").first.click()
    ticks = "all => all.map((link) => getComputedStyle(link, '::after').content.includes('✓'))"
    assert tab.get_by_test_id("stTopNavDropdownLink").evaluate_all(ticks)[:2] == [True, False]
    tab.keyboard.press("Escape")
    tab.get_by_text("続きから").click()
    expect(tab).to_have_url(re.compile("at=lab.*bag=0.4"))
    go_to_step(tab, "questions")
    assert is_answered(tab, "bagging.quiz.never_drawn")
    assert facts(tab)["guess.adaboost"] == SAMPLE_FACTS["guess.adaboost"]

    visit(stranger := open_tab(), f"{url}/?lang=en")
    expect(stranger.get_by_text("Start with lesson 1")).to_be_in_viewport()
    assert stored(stranger) is None


def test_progress_survives_a_reload_and_a_closed_browser(browser, url, tmp_path):
    def opened():
        made = browser.browser_type.launch_persistent_context(
            tmp_path, executable_path=find_browser(), viewport=LAPTOP
        )
        return made, made.pages[0]

    first, tab = opened()
    visit(tab, f"{url}/tree?lang=en&at=questions")
    answer(tab, QUESTIONS[0])
    tab.reload()
    settle(tab)
    assert is_answered(tab, QUESTIONS[0])
    answer(tab, QUESTIONS[1], "a")
    first.close()

    second, tab = opened()
    visit(tab, url)
    expect(tab.get_by_text("Due today: 1")).to_be_visible()
    tab.get_by_text("Continue:").click()
    expect(tab.locator("h2#questions")).to_be_in_viewport(timeout=30_000)
    assert [is_answered(tab, item) for item in QUESTIONS] == [True, True, False]
    second.close()


def test_a_dropped_connection_loses_nothing_and_needs_no_notice(context, url):
    tab = context.new_page()
    tab.add_init_script(KEEPING_SOCKETS)
    visit(tab, f"{url}/tree?lang=en&at=questions")
    answer(tab, QUESTIONS[0])
    with tab.expect_websocket():
        tab.evaluate("socket.close()")
    settle(tab)
    answer(tab, QUESTIONS[1])
    assert sum(key.startswith("try.") for key in facts(tab)) == 2
    assert is_answered(tab, QUESTIONS[0]) and banner(tab).is_hidden()


def test_after_a_restart_the_visit_says_so_recovers_and_asks_for_the_table(context):
    lesson, hasty, table, port = *(context.new_page() for _ in range(3)), free_port()
    # This tab's first word to the new server is a slider's move.
    hasty.add_init_script("""const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (data) { if (!window.isMute) send.call(this, data); };""")
    rows = "\n".join(["secret_column,y", *(f"{n % 7},{n * n % 11}.5" for n in range(60))])
    with serving(port=port) as server:
        visit(lesson, f"{server.url}/tree?lang=en&at=questions")
        answer(lesson, QUESTIONS[0])
        visit(hasty, f"{server.url}/adaboost?lang=en&noise=0.28")
        before = figures(hasty)
        visit(table, f"{server.url}/your_data?lang=en")
        file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": rows.encode()}
        table.locator("input[type=file]").set_input_files(file)
        table.locator("h2#preview").wait_for()
        settle(table)
        hasty.evaluate("window.isMute = true")
    with serving(port=port):
        expect(banner(lesson)).to_contain_text("progress have been restored", timeout=90_000)
        settle(lesson)
        answer(lesson, QUESTIONS[1])
        assert is_answered(lesson, QUESTIONS[0])

        expect(banner(table)).to_contain_text("load it again", timeout=90_000)
        settle(table)
        assert table.get_by_text("mine.csv").count() == 0
        assert "secret" not in table.evaluate("JSON.stringify([localStorage, sessionStorage])")

        hasty.locator("[data-test-connection-state=CONNECTED]").wait_for(timeout=90_000)
        hasty.evaluate("window.isMute = false")
        slider(hasty, "noise").press("End")
        banner(hasty).wait_for()
        settle(hasty)
        assert address(hasty)["noise"] == "0.5" and figures(hasty) != before


def test_two_tabs_add_up_and_neither_brings_back_what_was_erased(context, url):
    one, other = context.new_page(), context.new_page()
    for tab in (one, other):
        visit(tab, f"{url}/tree?lang=en&at=questions")
    for tab, item in zip((one, other, one), QUESTIONS, strict=True):
        settle(tab)
        answer(tab, item)
    settle(other)
    assert all(is_answered(tab, item) for tab in (one, other) for item in QUESTIONS)

    visit(other, f"{url}/review?lang=en")
    other.once("dialog", lambda dialog: dialog.dismiss())
    other.locator(".erase-progress").click()
    assert sum(key.startswith("try.") for key in facts(other)) == 3
    other.once("dialog", lambda dialog: dialog.accept())
    other.locator(".erase-progress").click()
    expect(other.get_by_text("Nothing is waiting yet")).to_be_visible(timeout=30_000)
    settle(one)
    go_to_step(one, "summary")
    go_to_step(one, "questions")
    assert not is_answered(one, QUESTIONS[0])
    assert not [key for key in facts(one) if key.startswith(("try.", "answer.", "finished."))]


def test_a_loaded_file_is_added_and_its_text_stays_text(tab, open_tab, url):
    markup = "![a](http://127.0.0.1:1/a) <img src=x onerror='window.ran = 1'>"
    strange = {name: [1798800000000, markup] for name in ("place", "language", "from.later")}
    visit(tab, f"{url}/tree?lang=en&at=questions")
    answer(tab, QUESTIONS[0], "a")
    visit(tab, f"{url}/review?lang=en")
    mine = facts(tab)
    load(tab, "\ufeff" + SAMPLE.read_text().replace("\n", "\r\n"))
    expect(tab.get_by_text(f"1 of {len(LESSONS)}")).to_be_visible()
    both = json.loads(saved(tab))
    assert set(both["facts"]) == {*mine, *SAMPLE_FACTS}

    visit(elsewhere := open_tab(), f"{url}/review?lang=en")
    load(elsewhere, json.dumps(both | {"facts": both["facts"] | strange}))
    visit(elsewhere, url)
    assert facts(elsewhere) == both["facts"] | strange
    assert "onerror" not in elsewhere.content() and not elsewhere.evaluate("window.ran")
    expect(elsewhere.get_by_text("Continue:")).to_be_visible()


@pytest.mark.parametrize("cause", UNREADABLE)
def test_what_cannot_be_read_is_named_and_left_as_it_was(tab, url, cause):
    store(tab, url, SAMPLE.read_text())
    visit(tab, f"{url}/review?lang=en")
    load(tab, UNREADABLE[cause])
    expect(banner(tab)).to_contain_text(cause)
    assert facts(tab) == SAMPLE_FACTS

    store(tab, url, UNREADABLE[cause])
    visit(tab, f"{url}/tree?lang=en&at=questions")
    expect(banner(tab)).to_contain_text(cause)
    answer(tab, QUESTIONS[0])
    assert stored(tab) == UNREADABLE[cause]


def test_with_storage_blocked_the_visit_works_and_can_be_saved(tab, url):
    tab.add_init_script("""Object.defineProperty(window, "localStorage", {
      get() { throw new DOMException("denied", "SecurityError"); } })""")
    visit(tab, f"{url}/tree?lang=en&at=questions")
    expect(banner(tab)).to_contain_text("lasts only until you leave")
    banner(tab).get_by_role("button", name="Close").click()
    answer(tab, QUESTIONS[0], "a")
    tab.get_by_test_id("stTopNavSection").last.click()
    tab.get_by_test_id("stTopNavDropdownLink").get_by_text("Review").click()
    expect(tab.get_by_text("Still due today: 1")).to_be_visible(timeout=30_000)
    expect(tab.get_by_text("is not storing your progress")).to_be_visible()
    assert f"answer.{QUESTIONS[0]}" in saved(tab)


def test_as_the_clock_moves_on_the_right_things_come_due(open_tab, url):
    tab = open_tab(timezone_id="UTC")
    store(tab, url, SAMPLE.read_text())

    def due_after(days):
        tab.clock.set_system_time(SAMPLE_DAY + timedelta(days))
        visit(tab, f"{url}/review?lang=en")
        cards = tab.locator('[class*="st-key-quiz-"]')
        return cards.evaluate_all(
            "all => all.map((card) => card.className.match(/quiz-(\\w+)/)[1])"
        )

    assert due_after(1) == ["bagging"]
    assert due_after(3) == ["bagging", "tree", "tree", "tree"]
    answer(tab, "bagging.quiz.never_drawn")
    answer(tab, QUESTIONS[0])
    answer(tab, QUESTIONS[1], "a")
    assert due_after(3) == ["tree", "tree"]
    assert len(due_after(60)) == 4


def test_an_answer_sends_no_chart_and_a_move_is_one_run(tab, url):
    runs, elements = [], []

    def listen(socket):
        socket.on("framesent", lambda frame: runs.append(BackMsg.FromString(frame)))
        socket.on("framereceived", lambda frame: elements.append(ForwardMsg.FromString(frame)))

    def drawn():
        return {message.delta.new_element.WhichOneof("type") for message in elements}

    tab.on("websocket", listen)
    visit(tab, f"{url}/adaboost?lang=en&at=all")
    runs.clear(), elements.clear()
    answer(tab, questions_of("adaboost")[0])
    assert len(runs) == 1 and "alert" in drawn() and "vega_lite_chart" not in drawn()
    slider(tab, "noise").press("End")
    settle(tab)
    assert len(runs) == 2 and "vega_lite_chart" in drawn()
    assert "noise=0.5" in facts(tab)["place"][1]
