"""What travels: all that the user wrote, and nothing that the hub's own Kubernetes generated or allocated.

An object's managedFields tell the two apart.
"""

import copy
from collections.abc import Iterable

import orjson

from apis.model import Json

_HUB_CONTROLLERS = {"kube-controller-manager", "kube-scheduler", "kube-apiserver", "clusterrole-aggregation-controller"}
_PORTABLE_METADATA = ("name", "namespace", "labels", "annotations")
_HUB_ANNOTATIONS = (
    "kubectl.kubernetes.io/last-applied-configuration",
    "deployment.kubernetes.io/revision",
    "deprecated.daemonset.template.generation",
)
_JOB_LABELS = ("controller-uid", "batch.kubernetes.io/controller-uid")


def is_generated(group: str, kind: str, metadata: Json) -> bool:
    """Whether the hub's Kubernetes made the object. Each member's makes its own."""
    owners = metadata.get("ownerReferences", ())
    match group, kind:
        case "", "ConfigMap" if metadata["name"] == "kube-root-ca.crt":
            return True
        case "", "ServiceAccount" if metadata["name"] == "default":
            return True
        case "apps", "ReplicaSet" | "ControllerRevision" if owners:
            return True
        case "batch", "Job" if any(owner["kind"] == "CronJob" for owner in owners):
            return True
        case "discovery.k8s.io", "EndpointSlice":
            return "endpointslice.kubernetes.io/managed-by" in metadata.get("labels", {})
        case "", "PersistentVolumeClaim":  # a provisioner adds itself to a claim made from a StatefulSet's template
            return _holds(_fields(metadata, of_controllers=True), "f:spec", "f:accessModes")
    authors = {entry.get("manager") for entry in metadata.get("managedFields", ()) if not entry.get("subresource")}
    return bool(authors) and authors <= _HUB_CONTROLLERS


def portable(obj: Json) -> Json | None:
    """The object as members get it, or None if it stays on the hub."""
    kind = obj["apiVersion"], obj["kind"]
    if kind == ("v1", "Secret") and obj.get("type") == "kubernetes.io/service-account-token":
        return None
    by_users = _fields(obj["metadata"], of_controllers=False)
    by_controllers = _fields(obj["metadata"], of_controllers=True)
    metadata = {name: obj["metadata"][name] for name in _PORTABLE_METADATA if name in obj["metadata"]}
    result: Json = copy.deepcopy(
        {name: value for name, value in obj.items() if name != "status"} | {"metadata": metadata}
    )
    for fields in by_controllers:
        _remove_owned(result, fields, by_users)
    _discard(result["metadata"].get("annotations", {}), _HUB_ANNOTATIONS)
    if kind == ("v1", "Service"):
        _release_addresses(result["spec"], by_users)
    elif kind == ("batch/v1", "Job") and not result["spec"].get("manualSelector"):
        _release_job_labels(result)
    elif kind == ("rbac.authorization.k8s.io/v1", "ClusterRole") and result.get("aggregationRule"):
        result.pop("rules", None)
    result["metadata"] = {name: value for name, value in result["metadata"].items() if value}
    return result


def _fields(metadata: Json, *, of_controllers: bool) -> list[Json]:
    entries = metadata.get("managedFields", ())
    return [
        entry.get("fieldsV1", {}) for entry in entries if (entry.get("manager") in _HUB_CONTROLLERS) == of_controllers
    ]


def _holds(owners: Iterable[Json], *path: str) -> bool:
    for step in path:
        owners = [fields[step] for fields in owners if step in fields]
    return bool(owners)


def _remove_owned(value: Json, fields: Json, by_users: list[Json]) -> None:
    """Remove the map entries that a controller set and no user did."""
    for step, below in fields.items():
        name = step.removeprefix("f:")
        if name not in value:
            continue
        users_below = [owned[step] for owned in by_users if step in owned]
        if isinstance(value[name], dict) and below:
            _remove_owned(value[name], below, users_below)
        elif not users_below:
            del value[name]


def _discard(values: Json, names: Iterable[str]) -> None:
    for name in names:
        values.pop(name, None)


def _release_addresses(spec: Json, by_users: list[Json]) -> None:
    if spec.get("clusterIP") != "None":  # even a chosen address belongs to the hub's range
        _discard(spec, ("clusterIP", "clusterIPs"))
    allocated = ("healthCheckNodePort", "ipFamilies", "ipFamilyPolicy")
    _discard(spec, [name for name in allocated if not _holds(by_users, "f:spec", f"f:{name}")])
    for port in spec.get("ports", ()):
        entry = "k:" + orjson.dumps({"port": port["port"], "protocol": port.get("protocol", "TCP")}).decode()
        if not _holds(by_users, "f:spec", "f:ports", entry, "f:nodePort"):
            port.pop("nodePort", None)


def _release_job_labels(job: Json) -> None:
    spec = job["spec"]
    template = spec["template"].get("metadata", {})
    for labels in (spec.get("selector", {}).get("matchLabels"), template.get("labels"), job["metadata"].get("labels")):
        _discard(labels or {}, _JOB_LABELS)
    template.pop("creationTimestamp", None)
    if spec.get("selector") == {"matchLabels": {}}:  # applying an empty selector would wipe the member's own
        del spec["selector"]
