"""What is placed: a namespace with a 1 KB ConfigMap and a Deployment of 0 replicas, on every member."""

from apis.placement import ClusterResourcePlacement
from kube.resource import Json


def app(name: str) -> list[Json]:
    metadata, labels = {"name": name, "namespace": name}, {"app": name}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "web", "image": "nginx:1.28"}]}}
    deployment = {"replicas": 0, "selector": {"matchLabels": labels}, "template": template}
    return [
        {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}},
        {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"payload": "x" * 1024}},
        {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": deployment},
    ]


def placement(name: str) -> Json:
    return {
        "apiVersion": ClusterResourcePlacement.api.api_version,
        "kind": ClusterResourcePlacement.api.kind,
        "metadata": {"name": name},
        "spec": {
            "resourceSelectors": [{"group": "", "version": "v1", "kind": "Namespace", "name": name}],
            "policy": {"placementType": "PickAll"},
        },
    }
