"""Kind by kind, what the hub allocated, defaulted or injected that is the member's own to decide."""

from collections.abc import Callable, Iterable

import orjson

from apis.model import Json
from hub.selection.authors import holds

_JOB_LABELS = ("controller-uid", "batch.kubernetes.io/controller-uid")
_VOLUME_ANNOTATIONS = ("pv.kubernetes.io/", "volume.kubernetes.io/", "volume.beta.kubernetes.io/storage-provisioner")
_INJECTION_ANNOTATIONS = {
    "cert-manager.io/inject-ca-from",
    "cert-manager.io/inject-ca-from-secret",
    "cert-manager.io/inject-apiserver-ca",
    "service.beta.openshift.io/inject-cabundle",
}


def release_allocations(obj: Json, by_users: list[Json]) -> None:
    """`by_users` has the fields of each manager that is not one of Kubernetes' own controllers."""
    if release := _RELEASES.get((obj["apiVersion"].rpartition("/")[0], obj["kind"])):
        release(obj, by_users)


def discard(values: Json, names: Iterable[str]) -> None:
    for name in list(names):
        values.pop(name, None)


def _unless_written(obj: Json, by_users: list[Json], *names: str) -> None:
    """Admission plugins and allocators leave no trace in managedFields."""
    if by_users:
        discard(obj["spec"], (name for name in names if not holds(by_users, "f:spec", f"f:{name}")))


def _service(obj: Json, by_users: list[Json]) -> None:
    spec = obj["spec"]
    if spec.get("clusterIP") != "None":  # even a chosen address belongs to the hub's range
        discard(spec, ("clusterIP", "clusterIPs"))
    _unless_written(obj, by_users or [{}], "healthCheckNodePort", "ipFamilies", "ipFamilyPolicy")
    for port in spec.get("ports", ()):
        entry = _entry(port=port["port"], protocol=port.get("protocol", "TCP"))
        if not holds(by_users, "f:spec", "f:ports", entry, "f:nodePort"):
            port.pop("nodePort", None)


def _job(obj: Json, by_users: list[Json]) -> None:
    spec = obj["spec"]
    if spec.get("manualSelector"):
        return
    template = spec["template"].get("metadata", {})
    for labels in (spec.get("selector", {}).get("matchLabels"), template.get("labels"), obj["metadata"].get("labels")):
        discard(labels or {}, _JOB_LABELS)
    template.pop("creationTimestamp", None)
    if spec.get("selector") == {"matchLabels": {}}:  # applying an empty selector would wipe the member's own
        del spec["selector"]


def _claim(obj: Json, by_users: list[Json]) -> None:
    _volume(obj, by_users)
    _unless_written(obj, by_users, "storageClassName", "volumeName")


def _volume(obj: Json, by_users: list[Json]) -> None:
    annotations = obj["metadata"].get("annotations", {})
    discard(annotations, (name for name in annotations if name.startswith(_VOLUME_ANNOTATIONS)))
    discard(obj["spec"].get("claimRef", {}), ("uid", "resourceVersion"))
    if obj["spec"].get("claimRef") == {}:
        del obj["spec"]["claimRef"]


def _cluster_role(obj: Json, by_users: list[Json]) -> None:
    if obj.get("aggregationRule"):
        obj.pop("rules", None)


def _config_map(obj: Json, by_users: list[Json]) -> None:
    if _asks_for_injection(obj):
        discard(obj.get("data", {}), ["service-ca.crt"])


def _webhooks(obj: Json, by_users: list[Json]) -> None:
    for hook in obj.get("webhooks", ()):
        _injected(obj, hook["clientConfig"], by_users, "f:webhooks", _entry(name=hook["name"]), "f:clientConfig")


def _definition(obj: Json, by_users: list[Json]) -> None:
    config = obj["spec"].get("conversion", {}).get("webhook", {}).get("clientConfig", {})
    _injected(obj, config, by_users, "f:spec", "f:conversion", "f:webhook", "f:clientConfig")


def _injected(obj: Json, config: Json, by_users: list[Json], *path: str) -> None:
    """A CA bundle is injected if the object asks for that, or if it was added by one who did not name the server."""
    writers = [fields for fields in by_users if holds([fields], *path, "f:caBundle")]
    added = writers and not (holds(writers, *path, "f:service") or holds(writers, *path, "f:url"))
    if added or _asks_for_injection(obj):
        config.pop("caBundle", None)


def _asks_for_injection(obj: Json) -> bool:
    return not _INJECTION_ANNOTATIONS.isdisjoint(obj["metadata"].get("annotations", ()))


def _entry(**key: object) -> str:
    return "k:" + orjson.dumps(key).decode()


_RELEASES: dict[tuple[str, str], Callable[[Json, list[Json]], None]] = {
    ("", "Service"): _service,
    ("", "PersistentVolumeClaim"): _claim,
    ("", "PersistentVolume"): _volume,
    ("", "ConfigMap"): _config_map,
    ("batch", "Job"): _job,
    ("networking.k8s.io", "Ingress"): lambda obj, by_users: _unless_written(obj, by_users, "ingressClassName"),
    ("rbac.authorization.k8s.io", "ClusterRole"): _cluster_role,
    ("admissionregistration.k8s.io", "MutatingWebhookConfiguration"): _webhooks,
    ("admissionregistration.k8s.io", "ValidatingWebhookConfiguration"): _webhooks,
    ("apiextensions.k8s.io", "CustomResourceDefinition"): _definition,
    ("apiregistration.k8s.io", "APIService"): lambda obj, by_users: _injected(obj, obj["spec"], by_users, "f:spec"),
}
