"""Workloads and spreads, given as a user writes them."""

from apis.spread import ReplicaSpread
from tests.builders import manifest

ZONE = "topology.kubernetes.io/zone"


def workload(replicas, kind="Deployment", name="web", image="app:1", cpu=None, **spec):
    container = {"name": "app", "image": image, "resources": {"requests": {"cpu": cpu} if cpu else {}}}
    template = {"spec": {"containers": [container]}}
    return manifest(kind, name, "apps/v1", spec={"replicas": replicas, "template": template, **spec})


def spread_of(obj, metadata=None, status=None, **spec):
    target = {"apiVersion": obj["apiVersion"], "kind": obj["kind"], "name": obj["metadata"]["name"]}
    return ReplicaSpread.model_validate(
        {
            "metadata": {"name": target["name"], "namespace": "shop", "generation": 1} | (metadata or {}),
            "spec": {"targetRef": target, **spec},
            "status": status or {},
        }
    )


def subsets(field, **values):
    """One for each site, in order."""
    return [
        {"name": site, "clusterSelector": {"matchLabels": {"site": site}}} | ({} if value is None else {field: value})
        for site, value in values.items()
    ]


def capped(**caps):
    return {"policy": "Subsets", "subsets": subsets("maxReplicas", **caps)}


def weighted(**weights):
    return {"policy": "Weighted", "subsets": subsets("weight", **weights)}
