from itertools import islice
from random import Random

import pytest

from soak import edits, faults


@pytest.mark.parametrize("draw", [faults.draw, lambda random, count: list(islice(edits.draw(random), count))])
def test_the_seed_alone_decides(draw):
    assert draw(Random(1), 100) == draw(Random(1), 100) != draw(Random(2), 100)


def test_the_shortest_run_has_every_kind_of_fault():
    assert sorted(fault.kind for fault in faults.draw(Random(1), len(faults.KINDS))) == sorted(faults.KINDS)
