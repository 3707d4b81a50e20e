from datetime import UTC, datetime, timedelta, timezone
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as some

from pages.course.outline import LESSONS, MAIN_LINE, sittings
from pages.course.progress import questions_of
from pages.course.schedule import History, due_today, option_order
from pages.ui.memory import Fact, Memory
from pages.ui.site_map import COURSE
from pages.ui.text import Text
from tests.app.solving import solve
from tests.app.visiting import click, control, go_to, play, rerun, visit, words

NOON = datetime(2027, 1, 1, 12, tzinfo=UTC)
QUESTIONS = [item for slug in LESSONS for item in questions_of(slug)]


def tried(*tries):
    """Each try is its day, and its outcome."""
    return History([Fact(round(1000 * (NOON + timedelta(d)).timestamp()), how) for d, how in tries])


def choose(app, item, option):
    slug, _, key = item.partition(".")
    label = next(o.label for o in Text("en", slug).question(key)[1] if o.mark == option)
    radio = next(radio for radio in app.radio if f"{item}." in radio.key)
    radio.set_value(radio.options.index(label))
    return rerun(app)


def way_in(app):
    return [link.proto.label for link in go_to(app, "home", method="tree").get("page_link")[:2]]


def test_every_option_has_an_id_of_its_own():
    for slug, _, key in (item.partition(".") for item in QUESTIONS):
        ids = [option.mark for option in Text("en", slug).question(key)[1]]
        assert len(set(ids)) == len(ids) > 1 and "x" in ids and all(map(str.isalpha, ids))


def test_right_answers_wait_longer_and_longer_and_a_miss_comes_back_at_once():
    tries, day, waits = [], 0.0, []
    for _ in range(4):
        tries.append((day, "right"))
        waits.append((tried(*tries).due - NOON) / timedelta(1) - day)
        day += waits[-1]
    assert waits[0] >= 1 and all(a < b for a, b in pairwise(waits))
    assert due_today({"a.q": tried(*tries, (day, "wrong"))}, NOON + timedelta(day)) == ["a.q"]


def test_missed_items_lead_and_lessons_take_turns():
    answered = {f"a.{n}": tried((-9 - n, "right")) for n in range(3)}
    answered |= {
        "b.0": tried((-5, "right")),
        "b.1": tried((0, "wrong")),
        "c.0": tried((0, "right")),
    }
    assert due_today(answered, NOON) == ["b.1", "a.2", "b.0", "a.1", "a.0"]


def test_today_ends_at_the_learners_midnight():
    answered = {"a.q": tried((0, "right"))}
    moment = answered["a.q"].due - timedelta(hours=14)  # 22:00 in London, and 07:00 in Tokyo
    assert due_today(answered, moment) == []
    assert due_today(answered, moment.astimezone(timezone(timedelta(hours=9)))) == ["a.q"]


@given(some.text(), some.integers(2, 5), some.integers(0, 9))
def test_each_showing_moves_every_option(item, count, showing):
    before, after = (option_order(item, count, n) for n in (showing, showing + 1))
    assert sorted(after) == list(range(count))
    assert all(a != b for a, b in zip(before, after, strict=True))


def test_news_outlives_a_message_that_crossed_it_and_no_longer():
    mine = Memory()
    told = {
        "facts": {},
        "visit": mine.visit,
        "now": 0,
        "minutesEast": 0,
        "telling": 1,
        "isStored": True,
    }
    mine.note("won.tree")
    mine.take(told | {"heard": 0})
    assert "won.tree" in mine.facts
    mine.take(told | {"heard": 1})  # it was heard, and has been erased since
    assert not mine.facts and not mine.news


def test_trying_options_until_one_is_right_does_not_count_but_the_review_does():
    app, (first, second, missed) = visit("adaboost", at="all"), questions_of("adaboost")
    solve(app, "adaboost_vote", 1)
    for item, option in ((first, "x"), (second, "x"), (missed, "a"), (missed, "x")):
        choose(app, item, option)
    assert "Done: 3 of 4" in words(app)
    in_lesson = control(app, missed.partition(".")[2]).options
    assert way_in(app)[1] == "Due today: 1"

    (again,) = go_to(app, "review").radio
    assert again.value is None and again.options != in_lesson
    choose(choose(app, missed, "b"), missed, "x")
    assert "**0 of" in words(app) and "Still due today: **1**" in words(app)
    assert click(app, "Go on").radio[0].value is None
    assert "**1 of" in words(choose(app, missed, "x")) and "Nothing more is due" in words(app)
    assert "You have finished this lesson" in words(go_to(app, "adaboost", at="questions"))
    assert way_in(app) == [f"Continue: {Text('en', 'gbdt_by_hand')('menu')}", "Nothing due today"]
    assert sum("✓" in link.proto.label for link in app.get("page_link")) == 2


def test_continue_returns_to_an_open_lesson_on_its_settings():
    app = visit("home", method="tree")
    assert way_in(app)[0] == "Start with lesson 1"
    play(go_to(app, "bagging"), {"noise": 0.4})
    link = go_to(app, "home", method="tree").get("page_link")[0].proto
    assert link.page == "bagging" and "noise=0.4" in link.query_string


def test_a_challenge_stays_won():
    app = visit("bagging", noise=0.5, bag=0.2)
    assert "(won ✓)" in words(click(app, "Reset")) and not app.success


@pytest.mark.parametrize("slug", ["home", "review"])
def test_nothing_is_counted_before_the_record_arrives(slug):
    app = visit(slug)
    app.session_state["memory"] = Memory()
    labels = [link.proto.label for link in rerun(app).get("page_link")]
    assert "Lessons finished" not in words(app) and "Start with lesson 1" not in labels


def test_the_route_holds_the_main_line_and_needs_nothing_optional():
    assert [entry for sitting in sittings() for entry in sitting] == MAIN_LINE
    assert all(25 <= sum(entry.minutes for entry in sitting) <= 50 for sitting in sittings())
    optional = {entry.slug for entry in COURSE if entry not in MAIN_LINE}
    assert not any(optional & set(entry.needs) for entry in MAIN_LINE)
