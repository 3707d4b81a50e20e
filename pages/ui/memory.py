"""This visit's copy of the progress record, which lives in the learner's browser.

The record is a map of facts, and of two facts with one key the later holds. New facts ride along
with a run's other output, so saving costs no rerun. browser/memory.js is the other half.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, timezone
from itertools import count
from typing import Any, NamedTuple
from uuid import uuid4

import streamlit as st

from pages.ui.text import Text

# The frame's script may load later than this one, and then finds the news on `window`.
RECEIVER = "export default ({ data }) => { window.news = data; dispatchEvent(new Event('news')); }"


class Fact(NamedTuple):
    time: int  # milliseconds since 1970, by the learner's clock
    value: str


@dataclass
class Memory:
    visit: str = field(default_factory=lambda: uuid4().hex)
    facts: dict[str, Fact] = field(default_factory=dict)
    news: dict[str, int] = field(default_factory=dict)  # a serial number for each fact made here
    serial: int = 0
    telling: int = 0  # the browser's last message, by its own count
    clock_ahead: float = 0.0  # the learner's, in seconds
    zone: timezone = UTC
    is_stored: bool = True  # whether the browser can store the record
    has_table: bool = False  # so that the browser can say what a restart has lost

    @property
    def has_arrived(self) -> bool:
        """Until the browser's record has, nothing can be said about progress."""
        return self.telling > 0

    def now(self) -> datetime:
        return datetime.fromtimestamp(time.time() + self.clock_ahead, self.zone)

    def get(self, key: str) -> str | None:
        return self.facts[key].value if key in self.facts else None

    def note(self, key: str, value: str = "", later_than: int = 0) -> None:
        if self.get(key) != value:
            # Later than the fact that it replaces, even if that came from a clock that ran fast.
            after = 1 + max(later_than, self.facts[key].time if key in self.facts else 0)
            self.facts[key] = Fact(max(round(1000 * self.now().timestamp()), after), value)
            self.serial += 1
            self.news[key] = self.serial

    def take(self, told: dict[str, Any]) -> None:
        """Adopt the browser's record, and keep only the news that it has not heard yet."""
        facts = {key: Fact(int(at), str(value)) for key, (at, value) in told["facts"].items()}
        heard = told["heard"] if told["visit"] == self.visit else 0
        self.news = {key: serial for key, serial in self.news.items() if serial > heard}
        self.facts = facts | {key: self.facts[key] for key in self.news}
        self.clock_ahead = told["now"] / 1000 - time.time()
        self.zone = timezone(timedelta(minutes=told["minutesEast"]))
        self.telling = told["telling"]
        self.is_stored = told["isStored"]


def memory() -> Memory:
    if "memory" not in st.session_state:
        st.session_state["memory"] = Memory()
    kept: Memory = st.session_state["memory"]
    return kept


def storage_note(text: Text) -> str:
    """Whether progress is being kept. Nothing is claimed until the browser has said."""
    if not memory().has_arrived:
        return ""
    return text("storage_works" if memory().is_stored else "storage_fails")


def send_news(sender: str) -> None:
    mine = memory()
    data = {
        "visit": mine.visit,
        "telling": mine.telling,
        "hasTable": mine.has_table,
        "facts": [[serial, key, *mine.facts[key]] for key, serial in mine.news.items()],
    }
    st.components.v2.component("news", js=RECEIVER)(data=data, key=f"news-{sender}")


def as_fragment(name: str, draw: Callable[[], None]) -> None:
    """Draw a part whose widgets rerun it alone, and save what the learner does there."""
    runs = count()

    @st.fragment
    def part() -> None:
        draw()
        if next(runs):  # the first time, the page sends the news
            send_news(name)

    part()
