"""The memory that the app may use, and whose things make way when it is short."""

from dataclasses import dataclass
from weakref import WeakSet

import pytest
from hypothesis import given
from hypothesis import strategies as some

from ensemble_core.tables.limits import MEGABYTE
from pages.runtime import limits, visits


@dataclass
class Session:
    is_connected: bool = True
    is_closed: bool = False

    def close(self, had_table):
        self.is_closed = True


@pytest.fixture(scope="module", autouse=True)
def room_of_1000_bytes():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "ROOM", 1000)
        patch.setattr(visits, "VISITS", WeakSet())
        yield


def visitors(*sizes):
    visits.VISITS.clear()
    made = [visits.Visit(Session(), seen_at=number) for number in range(len(sizes))]
    for visit, size in zip(made, sizes, strict=True):
        visits.VISITS.add(visit)
        if size:
            assert visit.hold("table", size)
    return made


@given(some.lists(some.tuples(some.integers(0, 3), some.integers(1, 700), some.booleans())))
def test_no_order_of_tables_and_results_overfills_the_room_or_takes_a_table(moves):
    crowd, tables = visitors(0, 0, 0, 0), [0] * 4
    for who, size, is_table in moves:
        if not is_table:
            crowd[who].remember(str(size), bytes(size))
        elif crowd[who].hold("table", size):
            tables[who] = size
        else:
            assert sum(tables) - tables[who] + size > 1000
        assert visits.free_room() >= 0
        assert [visit.held.get("table", 0) for visit in crowd] == tables


def test_the_longest_absent_make_way_and_only_as_many_as_are_needed():
    longest, later, present, new = visitors(300, 300, 300, 0)
    longest.session.is_connected = later.session.is_connected = False
    assert not new.hold("table", 800) and longest.held, "it would not have fitted anyway"
    assert new.hold("table", 350)
    assert longest.session.is_closed and not longest.held and later.held and present.held


def test_a_table_waits_longer_than_a_visit_without_one(monkeypatch):
    present, with_table, without = visitors(100, 100, 0)
    with_table.session.is_connected = without.session.is_connected = False
    for seconds, closed in ((29 * 60, [False, False, True]), (31 * 60, [False, True, True])):
        with monkeypatch.context() as patch:
            patch.setattr(visits.time, "monotonic", lambda now=seconds: now)
            visits.end_overdue_visits()
        assert [v.session.is_closed for v in (present, with_table, without)] == closed


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        ("0::/", {"memory.max": "700"}, [700]),
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": "900"}, [900]),
        ("5:cpu:/\n4:memory:/docker/x", {"memory/memory.limit_in_bytes": "800"}, [800]),
        ("0::/", {}, []),
    ],
    ids=["version 2", "set on a parent", "version 1", "no limit"],
)
def test_a_containers_limit_is_found(membership, files, expected, tmp_path):
    named = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (named | {"proc/self/cgroup": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert list(limits.container_limits(tmp_path)) == expected


def test_the_setting_comes_before_the_container_and_nonsense_is_named(monkeypatch):
    monkeypatch.delenv(limits.SETTING, raising=False)
    monkeypatch.setattr(limits, "container_limits", lambda: [700 * MEGABYTE])
    assert limits.usable_memory() == 700 * MEGABYTE
    monkeypatch.setenv(limits.SETTING, "900")
    assert limits.usable_memory() == 900 * MEGABYTE
    monkeypatch.setenv(limits.SETTING, "2GB")
    with pytest.raises(ValueError, match=limits.SETTING):
        limits.usable_memory()
