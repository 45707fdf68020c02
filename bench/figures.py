"""What a run found, and the budgets that it must keep."""

from collections.abc import Iterator
from dataclasses import dataclass

from apis.names import CLUSTER_GROUP, PLACEMENT_GROUP
from fleethub.local.request_counts import RequestCounts

MAX_WRITES_PER_BINDING = 4.5


def placement_writes(requests: RequestCounts) -> RequestCounts:
    """Counters cannot tell whose an Event is, so every Event is charged to the placements."""
    return (requests.where(group=PLACEMENT_GROUP) + requests.where(resource="events")).writes()


@dataclass(frozen=True)
class Figures:
    bindings: int
    seconds_to_available: float
    while_placing: RequestCounts
    reconciles_after_restart: int
    after_restart: RequestCounts

    @property
    def writes_per_binding(self) -> float:
        return placement_writes(self.while_placing).total / self.bindings

    @property
    def conflicts(self) -> int:
        requests = self.while_placing + self.after_restart
        return (placement_writes(requests) + requests.where(group=CLUSTER_GROUP)).where(code="409").total

    @property
    def writes_after_restart(self) -> int:
        return placement_writes(self.after_restart).total

    def broken_budgets(self) -> Iterator[str]:
        if self.writes_per_binding > MAX_WRITES_PER_BINDING:
            yield f"{self.writes_per_binding:.2f} writes per binding is above {MAX_WRITES_PER_BINDING}"
        if self.conflicts:
            yield f"{self.conflicts} writes met a conflict"
        if self.writes_after_restart:
            yield f"the restarted hub made {self.writes_after_restart} placement writes"
