"""The hub's watched caches of its own kinds, shared by its controllers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from apis.binding import Binding
from apis.cluster import InternalMemberCluster, MemberCluster
from apis.evictions import Eviction
from apis.kinds import CLUSTER_SCOPED, NAMESPACED, Family
from apis.meta import Stored
from apis.model import Json
from apis.names import Annotation, Label
from apis.overrides import Override, OverrideSnapshot
from apis.placement import ClusterResourcePlacementStatus, Placement
from apis.snapshots import PolicySnapshot
from apis.spread import ReplicaSpread
from apis.staged import Approval, UpdateRun, UpdateStrategy
from apis.work import Work
from hub.overrides.snapshots import parent_label
from hub.works.record import WorkRecord
from kube.client import Client
from kube.informer import Informer
from kube.objects import Objects
from kube.resource import Key, key_of


def in_namespace(namespace: str) -> Key:
    """The owner under which a cache keeps objects that are looked up by namespace."""
    return Key(namespace, "*")


def namespace_of(obj: Json) -> Key:
    return in_namespace(key_of(obj).namespace)


def _labelled(label: str) -> Callable[[Json], Key | None]:
    """The owner is named by this label, and is in the object's own namespace."""

    def owner(obj: Json) -> Key | None:
        name = obj["metadata"].get("labels", {}).get(label)
        return Key(key_of(obj).namespace, name) if name else None

    return owner


def _placement_of_work(work: Json) -> Key | None:
    labels = work["metadata"].get("labels", {})
    name = labels.get(Label.PLACEMENT)
    return Key(labels.get(Label.PLACEMENT_NAMESPACE, ""), name) if name else None


def _placement_of_run(run: Json) -> Key:
    return Key(key_of(run).namespace, run["spec"]["placementName"])


def _placement_of_eviction(eviction: Json) -> Key:
    namespace = eviction["metadata"].get("annotations", {}).get(Annotation.PLACEMENT_NAMESPACE, "")
    return Key(namespace, eviction["spec"]["placementName"])


def _as_parent(override: Json) -> Key:
    namespace, name = key_of(override)
    return Key(namespace, parent_label(name))


_placement_of = _labelled(Label.PLACEMENT)


@dataclass(frozen=True)
class FamilyCaches:
    placements: Objects[Placement]
    policies: Objects[PolicySnapshot]
    snapshots: Objects[Stored]
    """Resource snapshots, without their content."""
    bindings: Objects[Binding]
    overrides: Objects[Override]
    override_snapshots: Objects[OverrideSnapshot]
    runs: Objects[UpdateRun]
    strategies: Objects[UpdateStrategy]
    approvals: Objects[Approval]

    @classmethod
    def of(cls, client: Client, kinds: Family) -> "FamilyCaches":
        return cls(
            Objects(client, kinds.placement.api, kinds.placement.model_validate),
            Objects(client, kinds.policy_snapshot.api, kinds.policy_snapshot.model_validate, owner=_placement_of),
            Objects(
                client, kinds.resource_snapshot.api, Stored.model_validate, owner=_placement_of, metadata_only=True
            ),
            Objects(client, kinds.binding.api, kinds.binding.model_validate, owner=_placement_of),
            Objects(client, kinds.override.api, kinds.override.model_validate, owner=_as_parent),
            Objects(
                client,
                kinds.override_snapshot.api,
                kinds.override_snapshot.model_validate,
                owner=_labelled(Label.OVERRIDE),
            ),
            Objects(client, kinds.run.api, kinds.run.model_validate, owner=_placement_of_run),
            Objects(client, kinds.strategy.api, kinds.strategy.model_validate),
            Objects(client, kinds.approval.api, kinds.approval.model_validate, owner=_labelled(Label.RUN)),
        )


class Caches:
    def __init__(self, client: Client) -> None:
        self.members = Objects(client, MemberCluster.api, MemberCluster.model_validate)
        self.reports = Objects(client, InternalMemberCluster.api, InternalMemberCluster.model_validate)
        self.works = Objects(client, Work.api, WorkRecord.of, owner=_placement_of_work)
        self.spreads = Objects(client, ReplicaSpread.api, ReplicaSpread.model_validate, owner=namespace_of)
        copy = ClusterResourcePlacementStatus
        self.status_copies = Objects(client, copy.api, copy.model_validate, owner=lambda it: Key("", key_of(it).name))
        self.evictions = Objects(client, Eviction.api, Eviction.model_validate, owner=_placement_of_eviction)
        self.families = FamilyCaches.of(client, CLUSTER_SCOPED), FamilyCaches.of(client, NAMESPACED)

    def family(self, placement: Key) -> FamilyCaches:
        return self.families[bool(placement.namespace)]

    def all(self) -> list[Informer[Any]]:
        own = (cache for cache in vars(self).values() if isinstance(cache, Informer))
        return [*own, *(cache for family in self.families for cache in vars(family).values())]
