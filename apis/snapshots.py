"""Snapshots: the numbered history of a placement's policy and of its selected resources."""

from typing import Annotated

from pydantic import Field

from apis.binding import ClusterDecision
from apis.conditions import Conditions
from apis.meta import AGE, GENERATION, Api, Object
from apis.model import Int64, Manifest, Model, Schema
from apis.names import PLACEMENT_GROUP
from apis.placement import CATEGORIES
from apis.policy import Policy

MAX_DECISIONS = 100


def _api(kind: str, short_name: str, *, namespaced: bool) -> Api:
    return Api(
        PLACEMENT_GROUP,
        kind,
        f"{kind.lower()}s",
        namespaced,
        also_served=() if namespaced else ("v1",),
        short_names=(short_name,),
        categories=CATEGORIES,
        columns=(GENERATION, AGE),
    )


class PolicySnapshotSpec(Model):
    """The policy as it stood. For PickN, the annotation kubernetes-fleet.io/number-of-clusters has today's number."""

    policy: Policy | None = None
    policy_hash: Annotated[str, Schema(format="byte")]
    """The SHA-256 of the policy without numberOfClusters."""


class PolicySnapshotStatus(Model):
    """The scheduler's decisions under this policy."""

    observed_generation: Int64 = Field(alias="observedCRPGeneration")
    """The generation of the placement that was scheduled."""
    conditions: Conditions = ()
    """Scheduled: whether the policy is fulfilled."""
    target_clusters: Annotated[tuple[ClusterDecision, ...], Schema(maxItems=MAX_DECISIONS)] = ()
    """At most 100 decisions: picked clusters by name, then unpicked ones. The bindings are the full record."""
    selected_clusters: int | None = None
    """How many clusters are picked."""
    omitted_decisions: int | None = None
    """How many decisions targetClusters leaves out."""


class PolicySnapshot(Object):
    spec: PolicySnapshotSpec
    status: PolicySnapshotStatus | None = None


class ClusterSchedulingPolicySnapshot(PolicySnapshot):
    """One version of a ClusterResourcePlacement's policy, with the scheduler's decisions. Written by the hub."""

    api = _api("ClusterSchedulingPolicySnapshot", "csps", namespaced=False)


class SchedulingPolicySnapshot(PolicySnapshot):
    """One version of a ResourcePlacement's policy, with the scheduler's decisions. Written by the hub."""

    api = _api("SchedulingPolicySnapshot", "sps", namespaced=True)


class ResourceSnapshotSpec(Model):
    """The content of the snapshot. It never changes."""

    selected_resources: tuple[Manifest, ...]
    """The selected objects, without what is particular to the hub."""


class ResourceSnapshotStatus(Model):
    """Unused."""

    conditions: Conditions = ()
    """Unused."""


class BaseResourceSnapshot(Object):
    spec: ResourceSnapshotSpec
    status: ResourceSnapshotStatus = ResourceSnapshotStatus()


class ClusterResourceSnapshot(BaseResourceSnapshot):
    """One revision of a ClusterResourcePlacement's resources, or a part of a large one. Written by the hub."""

    api = _api("ClusterResourceSnapshot", "crs", namespaced=False)


class ResourceSnapshot(BaseResourceSnapshot):
    """One revision of a ResourcePlacement's resources, or a part of a large one. Written by the hub."""

    api = _api("ResourceSnapshot", "rs", namespaced=True)
