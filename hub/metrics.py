"""The hub's own metrics. Those about objects are read from the caches at each scrape, so no series outlives one."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import Counter, Histogram, Metric
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from apis.conditions import current, find
from apis.placement import Placement
from hub.caches import Caches
from hub.status.chain import stages_of

_SCHEDULING = Histogram(
    "scheduling_cycle_duration_milliseconds",
    "Duration of deciding one placement.",
    ["is_failed", "needs_requeue"],
    buckets=(10, 50, 100, 500, 1000, 5000, 10000, 50000),
)
JOINS = Counter("join_result_counter", "Members that joined.", ["result"])
LEAVES = Counter("leave_result_counter", "Members that left.", ["result"])


@contextmanager
def timed_scheduling() -> Iterator[None]:
    started, failed = time.perf_counter(), "true"
    try:
        yield
        failed = "false"
    finally:
        _SCHEDULING.labels(failed, "false").observe((time.perf_counter() - started) * 1000)


class FleetCollector(Collector):
    def __init__(self, caches: Caches) -> None:
        self._caches = caches

    def collect(self) -> Iterator[Metric]:
        stages = GaugeMetricFamily(
            "fleet_workload_placement_status_last_timestamp_seconds",
            "The first stage of a placement that does not hold, and when that was last seen.",
            labels=["namespace", "name", "generation", "conditionType", "status", "reason"],
        )
        clusters = GaugeMetricFamily(
            "fleethub_placement_clusters", "A placement's clusters, by state.", labels=["namespace", "name", "state"]
        )
        for placement in (each for family in self._caches.families for each in family.placements.values()):
            name = [placement.metadata.namespace, placement.name]
            stages.add_metric([*name, str(placement.metadata.generation), *_first_open_stage(placement)], time.time())
            for state in ("selected", "available", "up_to_date") if placement.status.clusters else ():
                clusters.add_metric([*name, state], getattr(placement.status.clusters, state))
        healthy = GaugeMetricFamily("fleethub_member_healthy", "1 for a member that is Healthy.", labels=["name"])
        for member in self._caches.members.values():
            condition = find(member.status.conditions, "Healthy")
            healthy.add_metric([member.name], int(condition is not None and condition.status == "True"))
        yield from (stages, clusters, healthy)


def _first_open_stage(placement: Placement) -> tuple[str, str, str]:
    counts = placement.status.clusters
    later = () if counts and not counts.selected else (stage.name for stage in stages_of(placement))
    for type_ in (placement.api.kind + stage for stage in ("Scheduled", *later)):
        condition = current(placement.status.conditions, type_, placement.metadata.generation)
        if condition is None:
            return type_, "nil", "nil"
        if condition.status != "True":
            return type_, condition.status, condition.reason
    return "Completed", "True", "Completed"
