from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as some

from ensemble_core.tables.limits import MEGABYTE, MOST_BYTES
from pages.runtime import room


@pytest.fixture(scope="module", autouse=True)
def no_tables_from_other_tests():
    with patch.object(room, "TABLES", {}):
        yield


def taken_from(sizes):
    stored = []
    for size in sizes:
        stored += [size] * room.fits(size, stored, [])
    return stored


@given(some.lists(some.integers(1, MOST_BYTES), min_size=10, max_size=60))
def test_no_order_of_files_overfills_the_room(sizes):
    stored = taken_from(sizes)
    assert stored and sum(stored) + max(stored) <= room.ROOM


def test_large_files_leave_room_for_a_class_of_small_ones():
    stored = taken_from([MOST_BYTES] * 30 + [MEGABYTE // 3] * 30)
    assert stored == [MOST_BYTES] * 3 + [MEGABYTE // 3] * 30


def test_files_on_their_way_count_and_so_do_tables_until_their_holder_has_gone():
    class Holder: ...

    assert not room.fits(MOST_BYTES, [], [MOST_BYTES] * 3)
    room.hold(holder := Holder(), 3 * MOST_BYTES)
    assert not room.fits(MOST_BYTES, [], [])
    del holder
    assert room.fits(MOST_BYTES, [], [])
