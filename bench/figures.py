"""What a run found, and the targets that it must meet."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from apis.names import CLUSTER_GROUP, PLACEMENT_GROUP
from bench.floor import Floor
from fleethub.local.request_counts import RequestCounts


def placement_writes(requests: RequestCounts) -> RequestCounts:
    """Counters cannot tell whose an Event is, so every Event is charged to the placements."""
    return (requests.where(group=PLACEMENT_GROUP) + requests.where(resource="events")).writes()


class Row(NamedTuple):
    measure: str
    value: float
    target: float | None
    detail: str = ""

    @property
    def missed(self) -> bool:
        return self.target is not None and self.value > self.target


@dataclass
class Figures:
    floor: Floor
    bindings: int
    seconds_for_all: float
    seconds_behind_bulk: float | None
    hub_cpu_seconds: float
    while_placing: RequestCounts
    seconds_for_one: float
    seconds_after_kill: float
    rewritten_after_kill: int
    after_restart: RequestCounts
    peak_megabytes: float

    def rows(self) -> Iterator[Row]:
        floor, writes = self.floor, placement_writes(self.while_placing)

        def against(measure: str, seconds: float, base: float, target: float | None) -> Row:
            return Row(measure, seconds / base, target, f"{seconds:.1f} s against {base:.1f} s")

        yield against("All placements Available, x the floor", self.seconds_for_all, floor.seconds, 1.5)
        yield against("One new placement, x its floor", self.seconds_for_one, floor.seconds_for_one, 2)
        if self.seconds_behind_bulk:
            yield against("One new placement during the load", self.seconds_behind_bulk, floor.seconds_for_one, None)
        yield Row("Writes per binding", writes.total / self.bindings, 4.3, f"{writes.total} for {self.bindings}")
        conflicts = (writes + self.while_placing.where(group=CLUSTER_GROUP)).where(code="409").total
        yield Row("Conflicts", conflicts, 0)
        yield against("Hub CPU, x the API server's at the floor", self.hub_cpu_seconds, floor.server_cpu_seconds, 0.3)
        yield against("kill -9, then a new placement, x its floor", self.seconds_after_kill, floor.seconds_for_one, 10)
        yield Row("Older objects rewritten by then", self.rewritten_after_kill, 0)
        yield Row("Placement writes after another kill -9", placement_writes(self.after_restart).total, 0)
        yield Row("Hub peak memory, MB", self.peak_megabytes, 200 if self.bindings <= 2_500 else 400)
