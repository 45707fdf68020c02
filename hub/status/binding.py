"""A binding's status."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from apis.binding import Binding, BindingStatus
from apis.conditions import Verdict, find, stamp
from apis.hashing import encode
from apis.reports import MAX_REPORTED_OBJECTS, FailedPlacement
from hub.observed import Observed
from hub.target import Target
from hub.works.progress import Progress

# Members write the messages. This keeps a status far below the limit on an object's size.
FAILURE_BYTES = 300_000

_STARTED = Verdict("RolloutStarted", "True", "RolloutStarted", "The cluster was sent the latest revision")


@dataclass(frozen=True)
class ClusterState:
    """How a placement stands on one cluster after this pass's writes."""

    binding: Binding
    before: Binding | None
    """The binding as it was when the pass began."""
    rollout: Verdict | None
    """None if the hub does not roll this binding out."""
    progress: Progress


def cluster_state(seen: Observed, target: Target, binding: Binding, failure: Progress | None = None) -> ClusterState:
    """`binding` is the target's as it is stored now, and `failure` tells of a write that failed."""
    rolled = seen.latest and target.picked and seen.placement.spec.strategy.type == "RollingUpdate"
    rollout = rollout_verdict(target.held) if rolled else None
    return ClusterState(binding, target.stored, rollout, failure or target.progress())


def rollout_verdict(held: str) -> Verdict:
    return Verdict("RolloutStarted", "False", "RolloutNotStartedYet", f"Held back: {held}") if held else _STARTED


def binding_status(state: ClusterState, now: datetime) -> BindingStatus:
    binding, before, generation = state.binding, state.before, state.binding.metadata.generation
    stored, history = binding.status.conditions, []
    # The passing states of a new revision are not written, so what held for an older one lends it no history.
    if before and before.spec.resource_snapshot_name == binding.spec.resource_snapshot_name:
        history = [each for each in stored if each.observed_generation == before.metadata.generation]
    if state.rollout:
        conditions = stamp((state.rollout, *state.progress.chain), history, generation, now)
    else:
        theirs = find(stored, "RolloutStarted")
        conditions = (*([theirs] if theirs else []), *stamp(state.progress.chain, history, generation, now))
    failures = fitting(state.progress.failures, FAILURE_BYTES)
    omitted = len(state.progress.failures) - len(failures)
    return BindingStatus(conditions=conditions, failed_placements=failures, omitted_failed_placements=omitted)


def fitting(failures: Sequence[FailedPlacement], room: int) -> tuple[FailedPlacement, ...]:
    """The first failures that fit in that many bytes."""
    kept = []
    for failure in failures[:MAX_REPORTED_OBJECTS]:
        room -= size([failure])
        if room < 0:
            break
        kept.append(failure)
    return tuple(kept)


def size(failures: Iterable[FailedPlacement]) -> int:
    return sum(len(encode(failure.to_json())) for failure in failures)
