"""The Events that a change of a placement's status gives."""

from collections.abc import Iterator
from typing import NamedTuple

from apis.conditions import current
from apis.placement import Placement, PlacementStatus

_REACHED = {
    "RolloutStarted": "PlacementRolloutStarted",
    "Overridden": "PlacementOverriddenSucceeded",
    "WorkSynchronized": "PlacementWorkSynchronized",
    "Applied": "PlacementApplied",
    "Available": "PlacementAvailable",
    "DiffReported": "PlacementDiffReported",
}
_FAILURES = ("Scheduled", "Overridden", "WorkSynchronized", "Applied", "DiffReported", "Failover", "Removed")


class Event(NamedTuple):
    reason: str
    message: str
    warning: bool = False


def complete(status: PlacementStatus, generation: int) -> bool:
    holding = [each for each in status.conditions if each.status == "True" and each.observed_generation == generation]
    return sum(each.type.endswith(("Scheduled", "Available", "DiffReported")) for each in holding) == 2


def events_for(placement: Placement, new: PlacementStatus) -> Iterator[Event]:
    generation = placement.metadata.generation
    for condition in new.conditions:
        before = current(placement.status.conditions, condition.type, generation)
        if condition.observed_generation != generation or (before and before.reason == condition.reason):
            continue
        stage = condition.type.removeprefix(placement.api.kind)
        if condition.status == "True" and stage in _REACHED:
            yield Event(_REACHED[stage], condition.message)
        elif condition.reason == "FailedOver" or (condition.status == "False" and stage in _FAILURES):
            yield Event(condition.reason, condition.message, warning=True)
    if new.observed_resource_index not in ("", placement.status.observed_resource_index) and not new.selected_resources:
        yield Event("NothingSelected", "The selectors match no object, so members are left with none: check them", True)
    if complete(new, generation) and not complete(placement.status, generation):
        yield Event("PlacementRolloutCompleted", f"Revision {new.observed_resource_index} is available everywhere")
