"""The hub's watched caches of its own kinds, shared by its controllers."""

from dataclasses import dataclass
from typing import Any

from apis.binding import Binding
from apis.cluster import InternalMemberCluster, MemberCluster
from apis.kinds import CLUSTER_SCOPED, NAMESPACED, Family
from apis.meta import Stored
from apis.model import Json
from apis.names import Label
from apis.placement import Placement
from apis.snapshots import PolicySnapshot
from apis.spread import ReplicaSpread
from apis.work import Work
from hub.works.record import WorkRecord
from kube.client import Client
from kube.informer import Informer
from kube.objects import Objects
from kube.resource import Key


def in_namespace(namespace: str) -> Key:
    """The owner under which a cache keeps objects that are looked up by namespace."""
    return Key(namespace, "*")


def namespace_of(metadata: Json) -> Key:
    return in_namespace(metadata.get("namespace", ""))


def _placement_of(metadata: Json) -> Key | None:
    name = metadata.get("labels", {}).get(Label.PLACEMENT)
    return Key(metadata.get("namespace", ""), name) if name else None


def _placement_of_work(metadata: Json) -> Key | None:
    labels = metadata.get("labels", {})
    return (
        Key(labels.get(Label.PLACEMENT_NAMESPACE, ""), labels[Label.PLACEMENT]) if Label.PLACEMENT in labels else None
    )


@dataclass(frozen=True)
class FamilyCaches:
    placements: Objects[Placement]
    policies: Objects[PolicySnapshot]
    snapshots: Objects[Stored]
    """Resource snapshots, without their content."""
    bindings: Objects[Binding]

    @classmethod
    def of(cls, client: Client, kinds: Family) -> "FamilyCaches":
        return cls(
            Objects(client, kinds.placement.api, kinds.placement.model_validate),
            Objects(client, kinds.policy_snapshot.api, kinds.policy_snapshot.model_validate, owner=_placement_of),
            Objects(
                client, kinds.resource_snapshot.api, Stored.model_validate, owner=_placement_of, metadata_only=True
            ),
            Objects(client, kinds.binding.api, kinds.binding.model_validate, owner=_placement_of),
        )


class Caches:
    def __init__(self, client: Client) -> None:
        self.members = Objects(client, MemberCluster.api, MemberCluster.model_validate)
        self.reports = Objects(client, InternalMemberCluster.api, InternalMemberCluster.model_validate)
        self.works = Objects(client, Work.api, WorkRecord.of, owner=_placement_of_work)
        self.spreads = Objects(client, ReplicaSpread.api, ReplicaSpread.model_validate, owner=namespace_of)
        self.families = FamilyCaches.of(client, CLUSTER_SCOPED), FamilyCaches.of(client, NAMESPACED)

    def family(self, placement: Key) -> FamilyCaches:
        return self.families[bool(placement.namespace)]

    def all(self) -> list[Informer[Any]]:
        return [
            self.members,
            self.reports,
            self.works,
            self.spreads,
            *(each for f in self.families for each in vars(f).values()),
        ]
