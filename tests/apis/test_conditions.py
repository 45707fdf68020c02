import pytest

from apis.conditions import Verdict, current, some, stamp
from tests.builders import NOW, after

READY = Verdict("Ready", "True", "Up", "It is up")
STORED = stamp([READY], (), 1, NOW)


@pytest.mark.parametrize(
    ("verdict", "generation", "since"),
    [
        (READY, 1, NOW),
        (READY, 2, NOW),
        (READY._replace(reason="Other", message="Other"), 1, NOW),
        (READY._replace(status="False"), 1, after(9)),
        (READY._replace(type="Other"), 1, after(9)),
    ],
)
def test_the_transition_time_moves_only_with_the_status(verdict, generation, since):
    (stamped,) = stamp([verdict], STORED, generation, after(9))
    assert (stamped.verdict, stamped.observed_generation, stamped.last_transition_time) == (verdict, generation, since)


def test_an_overlong_message_is_cut_and_stays_stable():
    verdicts = [READY._replace(message="x" * 100_000)]
    stored = stamp(verdicts, (), 1, NOW)
    assert len(stored[0].message) <= 32768
    assert stamp(verdicts, stored, 1, after(9)) == stored


def test_a_condition_of_another_generation_is_not_current():
    assert [current(STORED, "Ready", generation) for generation in (1, 2)] == [STORED[0], None]


def test_lists_of_names_stay_short():
    assert [some("cab"), some("edcba")] == ["a, b, c", "a, b, c and 2 more"]
