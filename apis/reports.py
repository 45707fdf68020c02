"""Entries about single placed objects, as bindings and placements list them."""

from typing import Annotated, Literal

from apis.conditions import Condition
from apis.meta import Time
from apis.model import Int64, Model, Schema

MAX_REPORTED_OBJECTS = 100


def describe(kind: str, namespace: str, name: str) -> str:
    return f"{kind} {namespace}/{name}" if namespace else f"{kind} {name}"


class NamespacedName(Model):
    """Names an object in a namespace."""

    name: str
    """The object's name."""
    namespace: str
    """The object's namespace."""


class EnvelopeIdentifier(Model):
    """The envelope that holds the object."""

    name: str
    """The envelope's name."""
    namespace: str = ""
    """The envelope's namespace."""
    type: Literal["ConfigMap", "ClusterResourceEnvelope", "ResourceEnvelope"] = "ConfigMap"
    """The envelope's kind."""


class ResourceIdentifier(Model):
    """Names a placed object."""

    group: str = ""
    """The API group. Empty for the core group."""
    version: str
    """The API version."""
    kind: str
    """The kind."""
    namespace: str = ""
    """The namespace. Empty for a cluster-scoped object."""
    name: str
    """The name."""
    envelope: EnvelopeIdentifier | None = None

    def __str__(self) -> str:
        return describe(self.kind, self.namespace, self.name)


class FailedPlacement(ResourceIdentifier):
    """An object that is not applied or not available."""

    condition: Condition
    """The member's report of what is wrong."""


class Difference(Model):
    """One field that differs between the hub and the member."""

    path: str
    """The field, as a JSON pointer."""
    value_in_hub: str = ""
    """The hub's value, if it has the field."""
    value_in_member: str = ""
    """The member's value, if it has the field."""


class Drift(Model):
    """How an applied object has changed on the member."""

    observation_time: Time
    """When the object was compared."""
    first_drifted_observed_time: Time
    """When the drift was first seen."""
    observed_drifts: tuple[Difference, ...] = ()
    """The fields that differ."""


class Diff(Model):
    """How an object that is not applied differs on the member."""

    observation_time: Time
    """When the object was compared."""
    first_diffed_observed_time: Time
    """When a difference was first seen."""
    observed_diffs: tuple[Difference, ...] = ()
    """The fields that differ."""


class DriftedPlacement(Drift, ResourceIdentifier):
    """An applied object that has changed on the member."""

    target_cluster_observed_generation: Int64
    """The generation of the member's object."""


class DiffedPlacement(Diff, ResourceIdentifier):
    """An object that is not applied and differs on the member."""

    target_cluster_observed_generation: Int64 | None = None
    """The generation of the member's object, if it exists."""


class ObjectReports(Model):
    failed_placements: Annotated[tuple[FailedPlacement, ...], Schema(maxItems=MAX_REPORTED_OBJECTS)] = ()
    """Objects that are not applied or not available."""
    omitted_failed_placements: int = 0
    """How many more such objects there are than failedPlacements lists."""
    drifted_placements: Annotated[tuple[DriftedPlacement, ...], Schema(maxItems=MAX_REPORTED_OBJECTS)] = ()
    """Applied objects that have changed on the member."""
    omitted_drifted_placements: int = 0
    """How many more such objects there are than driftedPlacements lists."""
    diffed_placements: Annotated[tuple[DiffedPlacement, ...], Schema(maxItems=MAX_REPORTED_OBJECTS)] = ()
    """Objects that are not applied and differ on the member."""
    omitted_diffed_placements: int = 0
    """How many more such objects there are than diffedPlacements lists."""
