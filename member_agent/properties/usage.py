"""A cluster's resources, with requests counted as kube-scheduler counts them. Pure."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from apis.cluster import ResourceUsage
from apis.model import Json
from apis.pods import Amounts, amounts, pod_requests
from apis.quantity import Quantity


class Node(NamedTuple):
    name: str
    capacity: Amounts
    allocatable: Amounts
    takes_pods: bool

    @classmethod
    def of(cls, node: Json) -> "Node":
        status = node.get("status", {})
        unready = any(it["type"] == "Ready" and it["status"] != "True" for it in status.get("conditions", ()))
        closed = unready or node.get("spec", {}).get("unschedulable") or node["metadata"].get("deletionTimestamp")
        return cls(
            node["metadata"]["name"], amounts(status.get("capacity")), amounts(status.get("allocatable")), not closed
        )


class Pod(NamedTuple):
    node: str
    requests: Amounts

    @classmethod
    def of(cls, pod: Json) -> "Pod":
        return cls(pod["spec"].get("nodeName", ""), pod_requests(pod))


def resource_usage(nodes: Iterable[Node], pods: Iterable[Pod]) -> ResourceUsage:
    requested: dict[str, Amounts] = defaultdict(Amounts)
    for pod in pods:
        requested[pod.node].update(pod.requests)
    capacity, allocatable, available = Amounts(), Amounts(), Amounts()
    for node in nodes:
        capacity += node.capacity
        allocatable += node.allocatable
        if node.takes_pods:
            available += node.allocatable - requested[node.name]  # never below 0 on any one node
    names = sorted({"cpu", "memory", *capacity} - {"pods"})
    return ResourceUsage(
        capacity=_texts(capacity, names), allocatable=_texts(allocatable, names), available=_texts(available, names)
    )


def _texts(totals: Amounts, names: Iterable[str]) -> dict[str, int | str]:
    def in_bytes(name: str) -> bool:
        return name in ("memory", "ephemeral-storage") or name.startswith("hugepages-")

    return {name: Quantity(totals[name]).format(binary=in_bytes(name)) for name in names}
