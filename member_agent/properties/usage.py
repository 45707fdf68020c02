"""A cluster's resources, with requests counted as kube-scheduler counts them. Pure."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from apis.cluster import ResourceUsage
from apis.model import Json
from apis.quantity import Quantity, parse_quantity

Amounts = Counter[str]
"""Billionths, by resource. `+` adds two of them and `|` takes the larger amount of each resource."""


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
            node["metadata"]["name"], _amounts(status.get("capacity")), _amounts(status.get("allocatable")), not closed
        )


class Pod(NamedTuple):
    node: str
    requests: Amounts

    @classmethod
    def of(cls, pod: Json) -> "Pod":
        return cls(pod["spec"].get("nodeName", ""), pod_requests(pod))


def pod_requests(pod: Json) -> Amounts:
    spec, status = pod["spec"], pod.get("status", {})
    statuses = {
        it["name"]: it for it in (*status.get("containerStatuses", ()), *status.get("initContainerStatuses", ()))
    }
    infeasible = any(
        it["type"] == "PodResizePending" and it.get("reason") == "Infeasible" for it in status.get("conditions", ())
    )

    def running(container: Json) -> Amounts:
        """A container that is being resized holds the larger of what it has and what it asks for."""
        state = statuses.get(container["name"], {})
        if "resources" not in state:
            return _requests(container)
        held = _requests(state) | _amounts(state.get("allocatedResources"))
        return held if infeasible else held | _requests(container)

    sidecars, peak = Amounts(), Amounts()
    for container in spec.get("initContainers", ()):
        if container.get("restartPolicy") == "Always":
            sidecars += running(container)
        else:
            peak |= sidecars + _requests(container)
    total = sum(map(running, spec.get("containers", ())), sidecars) | peak
    for name, amount in _requests(spec).items():  # the pod's own requests replace its containers'
        total[name] = amount
    return total + _amounts(spec.get("overhead"))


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


def _requests(holder: Json) -> Amounts:
    return _amounts(holder.get("resources", {}).get("requests"))


def _amounts(quantities: Mapping[str, str] | None) -> Amounts:
    return Counter({name: parse_quantity(text).nanos for name, text in (quantities or {}).items()})


def _texts(amounts: Amounts, names: Iterable[str]) -> dict[str, int | str]:
    def in_bytes(name: str) -> bool:
        return name in ("memory", "ephemeral-storage") or name.startswith("hugepages-")

    return {name: Quantity(amounts[name]).format(binary=in_bytes(name)) for name in names}
