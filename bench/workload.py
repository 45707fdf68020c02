"""What is placed: a namespace with a 1 KB ConfigMap and a Deployment of 0 replicas, on 100 members picked by label."""

from apis.placement import ClusterResourcePlacement
from kube.resource import Json

PICKS = 100
_GROUP = "bench/group"


def members(count: int) -> dict[str, dict[str, str]]:
    """Labels by name."""
    return {f"sim-{number:04}": {_GROUP: str(number // PICKS)} for number in range(count)}


def picked(number: int, count: int) -> list[str]:
    """The members that the placement of this number picks, of that many."""
    first = number % (count // PICKS) * PICKS
    return [f"sim-{each:04}" for each in range(first, first + PICKS)]


def name_of(number: int) -> str:
    return f"app-{number:04}"


def app(name: str) -> list[Json]:
    metadata, labels = {"name": name, "namespace": name}, {"app": name}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "web", "image": "nginx:1.28"}]}}
    deployment = {"replicas": 0, "selector": {"matchLabels": labels}, "template": template}
    return [
        {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}},
        {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"payload": "x" * 1024}},
        {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": deployment},
    ]


def placement(number: int, count: int) -> Json:
    name, term = name_of(number), {"labelSelector": {"matchLabels": {_GROUP: str(number % (count // PICKS))}}}
    required = {"requiredDuringSchedulingIgnoredDuringExecution": {"clusterSelectorTerms": [term]}}
    return {
        "apiVersion": ClusterResourcePlacement.api.api_version,
        "kind": ClusterResourcePlacement.api.kind,
        "metadata": {"name": name},
        "spec": {
            "resourceSelectors": [{"group": "", "version": "v1", "kind": "Namespace", "name": name}],
            "policy": {"placementType": "PickAll", "affinity": {"clusterAffinity": required}},
        },
    }
