"""A Work as the hub remembers it: a digest in place of its manifests, and only what went wrong of its status."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from apis.conditions import Condition, find
from apis.hashing import digest
from apis.meta import ObjectMeta
from apis.model import Json
from apis.names import MEMBER_NAMESPACE_PREFIX
from apis.reports import FailedPlacement
from apis.strategy import ApplyStrategy
from apis.work import ManifestStatus, ReplicaReport
from hub.spread.share import workload_id


@dataclass(frozen=True, slots=True)
class WorkRecord:
    metadata: ObjectMeta
    digest: str
    strategy: ApplyStrategy | None
    applied: Condition | None = None
    available: Condition | None = None
    failures: tuple[FailedPlacement, ...] = ()
    replicas: Mapping[str, ReplicaReport] = field(default_factory=dict)
    """Of spread workloads."""

    @property
    def name(self) -> str:
        return self.metadata.name

    @property
    def cluster(self) -> str:
        return self.metadata.namespace.removeprefix(MEMBER_NAMESPACE_PREFIX)

    @property
    def deleting(self) -> bool:
        return self.metadata.deletion_timestamp is not None

    def current(self, condition: Condition | None) -> Condition | None:
        """The condition, if it is a verdict on this generation."""
        if condition and condition.observed_generation == self.metadata.generation and condition.status != "Unknown":
            return condition
        return None

    @classmethod
    def of(cls, work: Json) -> "WorkRecord":
        spec, status = work.get("spec", {}), work.get("status", {})
        conditions = [Condition.model_validate(condition) for condition in status.get("conditions", ())]
        applied, available = find(conditions, "Applied"), find(conditions, "Available")
        all_well = available is not None and available.status == "True" and applied and applied.status == "True"
        entries = status.get("manifestConditions", ())
        manifests = [ManifestStatus.model_validate(entry) for entry in entries if not all_well or "replicas" in entry]
        return cls(
            ObjectMeta.model_validate(work["metadata"]),
            digest(spec.get("workload", {}).get("manifests", [])),
            ApplyStrategy.model_validate(spec["applyStrategy"]) if "applyStrategy" in spec else None,
            applied,
            available,
            tuple(filter(None, map(_failure, manifests))),
            {workload_id(*each.identifier.identity): each.replicas for each in manifests if each.replicas},
        )


def by_cluster(works: Iterable[WorkRecord]) -> defaultdict[str, list[WorkRecord]]:
    grouped = defaultdict(list)
    for work in works:
        grouped[work.cluster].append(work)
    return grouped


def _failure(manifest: ManifestStatus) -> FailedPlacement | None:
    it = manifest.identifier
    for type_ in ("Applied", "Available"):
        if (condition := find(manifest.conditions, type_)) and condition.status == "False":
            return FailedPlacement(
                group=it.group,
                version=it.version,
                kind=it.kind,
                namespace=it.namespace,
                name=it.name,
                condition=condition,
            )
    return None
