"""From the outcome of each manifest to the statuses of the Work and its AppliedWork. Pure."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from apis.conditions import Verdict, stamp
from apis.hashing import encode
from apis.work import (
    AppliedResource,
    AppliedWorkStatus,
    ManifestIdentifier,
    ManifestStatus,
    ReplicaReport,
    Work,
    WorkStatus,
)
from member_agent.applier.availability import UNTRACKABLE

APPLIED = Verdict("Applied", "True", "Applied", "It is applied")
MAX_WORK_BYTES = 1_415_578
TRIMMED_ENTRIES = 50


@dataclass(frozen=True)
class Outcome:
    identifier: ManifestIdentifier
    applied: Verdict
    available: Verdict | None = None
    uid: str = ""
    generation: int = 0
    replicas: ReplicaReport | None = None

    @classmethod
    def failed(cls, identifier: ManifestIdentifier, reason: str, message: str, generation: int = 0) -> "Outcome":
        return cls(identifier, Verdict("Applied", "False", reason, message), generation=generation)


def work_status(work: Work, outcomes: Sequence[Outcome], now: datetime) -> WorkStatus:
    history: dict[object, list[ManifestStatus | None]] = defaultdict(
        list
    )  # a list, since a Work may name one object twice
    for entry in reversed(work.status.manifest_conditions):
        history[entry.identifier.identity].append(entry)
    entries = tuple(_entry(each, (history[each.identifier.identity] or [None]).pop(), now) for each in outcomes)
    verdicts = _summary(outcomes)
    if len(encode(work.spec.to_json())) + len(encode([entry.to_json() for entry in entries])) > MAX_WORK_BYTES:
        entries = tuple(entry for entry in entries if entry.replicas or entry.conditions[-1].status != "True")[
            :TRIMMED_ENTRIES
        ]
        verdicts.append(Verdict("StatusTrimmed", "True", "Oversized", "Only the first manifests in trouble are listed"))
    conditions = stamp(verdicts, work.status.conditions, work.metadata.generation, now)
    return WorkStatus(conditions=conditions, manifest_conditions=entries)


def _entry(outcome: Outcome, before: ManifestStatus | None, now: datetime) -> ManifestStatus:
    verdicts, replicas = filter(None, (outcome.applied, outcome.available)), outcome.replicas
    if replicas and before and before.replicas:
        unchanged = (
            replicas.model_copy(update={"observation_time": before.replicas.observation_time}) == before.replicas
        )
        replicas = before.replicas if unchanged else replicas
    conditions = stamp(verdicts, before.conditions if before else (), outcome.generation, now)
    return ManifestStatus(identifier=outcome.identifier, conditions=conditions, replicas=replicas)


def _summary(outcomes: Sequence[Outcome]) -> list[Verdict]:
    if failed := sum(not outcome.applied.holds for outcome in outcomes):
        message = f"{failed} of {len(outcomes)} manifests are not applied"
        return [Verdict("Applied", "False", "SomeManifestsAreNotApplied", message)]
    applied = Verdict("Applied", "True", "AllManifestsApplied", "All manifests are applied")
    if lacking := sum(not (outcome.available and outcome.available.holds) for outcome in outcomes):
        message = f"{lacking} of {len(outcomes)} manifests are not available"
        return [applied, Verdict("Available", "False", "SomeManifestsAreNotAvailable", message)]
    if any(outcome.available == UNTRACKABLE for outcome in outcomes):
        return [applied, Verdict("Available", "True", "WorkNotTrackable", "All that can be tracked are available")]
    return [applied, Verdict("Available", "True", "AllManifestsAvailable", "All manifests are available")]


def recorded(identifier: ManifestIdentifier, uid: str = "") -> AppliedResource:
    return AppliedResource(**dict(identifier), uid=uid)


def applied_work_status(outcomes: Sequence[Outcome], leftovers: Iterable[AppliedResource]) -> AppliedWorkStatus:
    """An object that fails today may have been applied before, so it stays on record."""
    failed = (recorded(outcome.identifier) for outcome in outcomes if not outcome.applied.holds)
    return AppliedWorkStatus(
        applied_resources=tuple(recorded(each.identifier, each.uid) for each in outcomes if each.applied.holds),
        pending_resources=(*(entry for entry in failed if entry.name), *leftovers),
    )
