from datetime import UTC, datetime

import pytest

from fleethub.leadership import lapse_of

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


def lease(renewed):
    return {"spec": {"renewTime": f"2026-01-01T{renewed}.000000Z", "leaseDurationSeconds": 15}}


@pytest.mark.parametrize("stored", [None, {}, {"spec": {}}, lease("11:59:30"), lease("12:05:00")])
def test_nothing_is_said_without_a_lease_that_is_long_over(stored):
    assert lapse_of(stored, NOON) is None


def test_a_lapse_is_told_with_its_length():
    assert lapse_of(lease("11:59:29"), NOON).startswith("no hub agent has led for 31 s")
