"""Counts the replicas of a spread workload, which the hub needs in order to move them safely."""

from apis.counts import count_at, count_path, has_ordinals
from apis.meta import now
from apis.model import Json
from apis.selectors import LabelSelector
from apis.work import ReplicaReport
from kube.client import Client
from kube.resource import PODS


async def count_replicas(client: Client, live: Json) -> ReplicaReport | None:
    """None for a workload that is not spread."""
    path, status, metadata = count_path(live), live.get("status") or {}, live["metadata"]
    if path is None:
        return None
    # A kind that keeps no such figures is taken at its word.
    counts = live["apiVersion"] == "apps/v1" or "replicas" in status or "readyReplicas" in status
    ready = count_at(live, "/status/readyReplicas" if counts else path) or 0
    settled = status.get("observedGeneration", 0 if live["apiVersion"] == "apps/v1" else None)
    ordinals = await _ordinals(client, live) if has_ordinals(live["kind"]) else []
    return ReplicaReport(
        ready=ready,
        settled=settled in (None, metadata.get("generation")),
        first_ordinal=min(ordinals, default=0),
        end_ordinal=max(ordinals, default=-1) + 1,
        observation_time=now(),
    )


async def _ordinals(client: Client, live: Json) -> list[int]:
    """From the pods themselves: a StatefulSet's status does not say which ones remain."""
    selector = LabelSelector.model_validate(live.get("spec", {}).get("selector") or {})
    pods = await client.items(PODS, live["metadata"]["namespace"], labels=selector.text, metadata_only=True)
    names = (pod["metadata"]["name"].rpartition("-") for pod in pods)
    return [int(number) for stem, _, number in names if stem == live["metadata"]["name"] and number.isdecimal()]
