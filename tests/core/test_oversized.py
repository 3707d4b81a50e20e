"""A file past each limit is refused by a process that may take only a little more memory."""

import sys

import pytest

from tests.core.oversized import OVERSIZED, refusal_of

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")]


@pytest.mark.parametrize("limit", OVERSIZED)
def test_it_is_refused_under_a_cap_on_memory(limit):
    code, make = OVERSIZED[limit]
    assert refusal_of(make())[0] == code
