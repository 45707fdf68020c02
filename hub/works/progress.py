"""Folds the Works of one binding into its conditions and its health."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from apis.binding import Binding
from apis.conditions import Condition, Verdict, current, find
from apis.names import Annotation
from apis.reports import FailedPlacement
from hub.rollout.step import Health
from hub.works.record import WorkRecord
from hub.works.render import WantedWork

STAGES = ("Overridden", "WorkSynchronized", "Applied", "Available")

_OVERRIDDEN = Verdict("Overridden", "True", "NoOverrideSpecified", "No override applies")
_SYNCHRONIZED = Verdict("WorkSynchronized", "True", "AllWorkSynced", "The Works are up to date")
_APPLYING = Verdict("Applied", "False", "ApplyInProgress", "Waiting for the member's agent to report")
_APPLIED = Verdict("Applied", "True", "AllWorkHaveBeenApplied", "All objects are applied")
_AVAILABLE = Verdict("Available", "True", "AllWorkAreAvailable", "All objects are available")
_UNTRACKABLE = Verdict(
    "Available", "True", "NotAllWorkAreAvailabilityTrackable", "All objects that can be tracked are available"
)
_UNTRACKABLE_WORK = ("WorkNotTrackable", "SomeManifestsAreNotAvailabilityTrackable")


@dataclass(frozen=True, slots=True)
class Progress:
    chain: tuple[Verdict, ...] = ()
    """The stages up to the first that does not hold."""
    failures: tuple[FailedPlacement, ...] = ()
    waiting: bool = False
    """The last stage is no failure: the hub or the member has yet to act."""
    was_available: bool = False

    @property
    def available(self) -> bool:
        return len(self.chain) == len(STAGES) and self.chain[-1].holds

    def seconds_to_ready(self, binding: Binding, period: int, now: datetime) -> float:
        """How much longer an available binding waits because it has objects that cannot be tracked."""
        if not (self.available and self.chain[-1].reason == _UNTRACKABLE.reason and period):
            return 0
        stored = current(binding.status.conditions, "Available", binding.metadata.generation)
        since = stored.last_transition_time if stored and stored.status == "True" else now
        return max(period + 1 - (now - since).total_seconds(), 0)  # times are whole seconds

    def health(self, binding: Binding, period: int, now: datetime) -> Health:
        if self.available:
            return Health.SETTLING if self.seconds_to_ready(binding, period, now) else Health.READY
        return Health.PENDING if self.waiting and self.was_available else Health.DOWN


def progress(binding: Binding, wanted: Sequence[WantedWork] | None, works: Collection[WorkRecord]) -> Progress:
    """`wanted` is None if the binding's revision is gone. Works that were made from it still count."""
    live = {work.name: work for work in works if not work.deleting}
    was_available = any(work.available for work in live.values()) and all(
        work.available.status == "True" if work.available else work.applied is None for work in live.values()
    )
    if wanted is None:
        snapshot = binding.spec.resource_snapshot_name
        if {work.metadata.annotations.get(Annotation.WORK_SNAPSHOT) for work in live.values()} != {snapshot}:
            return not_synchronized(f"The resource snapshot {snapshot} is missing")
    elif live.keys() != {work.name for work in wanted} or not all(work.has_spec_of(live[work.name]) for work in wanted):
        cause = "an earlier Work to be removed from the member" if len(live) < len(works) else "the Works to be written"
        return not_synchronized(f"Waiting for {cause}", waiting=True, was_available=was_available)
    return _reported(live.values(), was_available)


def not_synchronized(message: str, *, waiting: bool = False, was_available: bool = False) -> Progress:
    verdict = Verdict("WorkSynchronized", "False", "SyncWorkFailed", message)
    return Progress((_OVERRIDDEN, verdict), waiting=waiting, was_available=was_available)


def last_known(binding: Binding) -> Progress:
    """For a member that is leaving: its Works go, its workloads stay, and it reports no more."""
    chain = tuple(found.verdict for stage in STAGES if (found := find(binding.status.conditions, stage)))
    return Progress(chain, binding.status.failed_placements, waiting=_APPLYING in chain)


def _reported(works: Collection[WorkRecord], was_available: bool) -> Progress:
    chain = (_OVERRIDDEN, _SYNCHRONIZED)
    reported = [work for work in works if work.current(work.applied)]
    failures = tuple(sorted((failure for work in reported for failure in work.failures), key=_failure_order))
    applied = [work.current(work.applied) for work in works]
    if refused := _first_false(applied):
        verdict = Verdict("Applied", "False", "NotAllWorkHaveBeenApplied", _cause(failures, refused))
        return Progress((*chain, verdict), failures)
    if not all(applied):
        return Progress((*chain, _APPLYING), waiting=True, was_available=was_available)
    available = [work.current(work.available) for work in works]
    if lacking := _first_false(available):
        verdict = Verdict("Available", "False", "NotAllWorkAreAvailable", _cause(failures, lacking))
        return Progress((*chain, _APPLIED, verdict), failures)
    if not all(available):
        verdict = Verdict("Available", "False", "NotAllWorkAreAvailable", _APPLYING.message)
        return Progress((*chain, _APPLIED, verdict), waiting=True, was_available=was_available)
    untrackable = any(condition and condition.reason in _UNTRACKABLE_WORK for condition in available)
    return Progress((*chain, _APPLIED, _UNTRACKABLE if untrackable else _AVAILABLE))


def _first_false(conditions: Sequence[Condition | None]) -> Condition | None:
    return next((condition for condition in conditions if condition and condition.status == "False"), None)


def _failure_order(failure: FailedPlacement) -> tuple[str, ...]:
    """What is not applied comes before what is not available."""
    return failure.condition.type, failure.group, failure.version, failure.kind, failure.namespace, failure.name


def _cause(failures: Sequence[FailedPlacement], summary: Condition) -> str:
    if not failures:
        return summary.message[:1024]
    more = f" (and {len(failures) - 1} more, see failedPlacements)" if len(failures) > 1 else ""
    return f"{failures[0]}: {failures[0].condition.message[:1024]}{more}"
