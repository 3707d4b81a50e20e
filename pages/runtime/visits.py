"""Each visitor's private things, the room that they take, and how long they are kept."""

import pickle
import time
from dataclasses import dataclass, field
from threading import RLock, Thread
from typing import Any
from uuid import uuid4
from weakref import WeakSet

import streamlit as st

from ensemble_core.tables.limits import MEGABYTE
from pages.runtime import limits
from pages.runtime.forgetting import Session
from pages.runtime.process import CODE_VERSION

STAY_WITHOUT_TABLE = 120  # seconds, which is Streamlit's usual time for every session
MOST_RESULT_BYTES = 30 * MEGABYTE  # for one visitor
LOCK = RLock()


@dataclass(eq=False)
class Visit:
    """All that comes from a learner's table is kept here, so that it can be removed at once."""

    session: Session
    id: str = field(default_factory=lambda: uuid4().hex)
    state: dict[str, Any] = field(default_factory=dict)  # like st.session_state
    held: dict[str, int] = field(default_factory=dict)  # the bytes of each large thing in `state`
    results: dict[str, bytes] = field(default_factory=dict)  # pickled, the least recent first
    seen_at: float = field(default_factory=time.monotonic)

    def recall(self, key: str) -> Any:
        """Raises KeyError if the result is not held."""
        with LOCK:
            pickled = self.results[key] = self.results.pop(key)
        return pickle.loads(pickled)

    def remember(self, key: str, result: Any) -> None:
        """Results can be computed again, so they only use room that is free."""
        pickled = pickle.dumps(result)
        with LOCK:
            if self.held:  # or else the table was removed while this was computed
                self.results[key] = pickled
            while self.results and (self.result_bytes > MOST_RESULT_BYTES or free_room() < 0):
                del self.results[next(iter(self.results))]

    @property
    def result_bytes(self) -> int:
        return sum(map(len, self.results.values()))

    def hold(self, name: str, size: int) -> bool:
        """Take room for one thing, in place of what it had. If there is none, nothing changes.

        Absent visitors' tables make way first, the longest absent first, and then cached results.
        """
        with LOCK:
            more = size - self.held.get(name, 0)
            holders = [visit for visit in VISITS if visit.held]
            absent = [v for v in holders if v is not self and not v.session.is_connected]
            staying = sum(sum(v.held.values()) for v in holders if v not in absent)
            if more > 0 and staying + more > limits.ROOM:
                return False
            for visit in sorted(absent, key=lambda visit: visit.seen_at):
                if free_room() < more:
                    visit.end()
            for visit in sorted(holders, key=lambda visit: visit.result_bytes, reverse=True):
                if free_room() < more:
                    visit.results.clear()
            self.held[name] = size
            return True

    def release(self, *names: str) -> None:
        with LOCK:
            for name in names:
                self.held.pop(name, None)

    def clear(self) -> None:
        with LOCK:
            self.state.clear()
            self.held.clear()
            self.results.clear()

    def end(self) -> None:
        with LOCK:
            had_table = bool(self.held)
            self.clear()
            self.session.close(had_table)


VISITS: WeakSet[Visit] = WeakSet()


def current_visit() -> Visit:
    visit = st.session_state.get("visit")
    if not isinstance(visit, Visit):  # there is none yet, or it was made before the code changed
        visit = st.session_state["visit"] = Visit(Session())
        start_watching(CODE_VERSION)
    with LOCK:
        VISITS.add(visit)
    return visit


def free_room() -> int:
    return limits.ROOM - sum(sum(visit.held.values()) + visit.result_bytes for visit in VISITS)


def stay_seconds() -> int:
    """How long a table is kept after its visitor's connection has ended."""
    return int(st.get_option("server.disconnectedSessionTTL"))


def end_overdue_visits() -> None:
    now = time.monotonic()
    with LOCK:
        for visit in list(VISITS):
            stay = stay_seconds() if visit.held else STAY_WITHOUT_TABLE
            if visit.session.is_connected:
                visit.seen_at = now
            elif now - visit.seen_at > stay:
                visit.end()
                VISITS.discard(visit)


@st.cache_resource(show_spinner=False)
def start_watching(code_version: str) -> None:
    def watch() -> None:
        while True:
            end_overdue_visits()
            time.sleep(1)

    Thread(target=watch, daemon=True).start()
