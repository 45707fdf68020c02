"""The hub's own metrics. Those about objects are read from the caches at each scrape, so no series outlives one."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import Gauge, Histogram, Metric
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from apis.conditions import current, find
from apis.meta import now
from apis.names import Label
from apis.placement import Placement
from apis.staged import Approval, UpdateRun, UpdateRunStatus
from hub.caches import Caches
from hub.staged.execute import clusters_done_at
from hub.status.chain import stages_of
from kube.metrics import SuccessCounter

_SCHEDULING = Histogram(
    "scheduling_cycle_duration_milliseconds",
    "Duration of deciding one placement.",
    ["is_failed", "needs_requeue"],
    buckets=(10, 50, 100, 500, 1000, 5000, 10000, 50000),
)
_APPROVALS = Histogram(
    "fleet_workload_update_run_approval_request_latency_seconds",
    "From an approval request to its approval.",
    ["namespace", "name", "taskType"],
    buckets=(60, 300, 900, 1800, 3600, 7200, 21600, 43200, 86400),
)
_STAGES = Histogram(
    "fleet_workload_update_run_stage_cluster_updating_duration_seconds",
    "From a stage's start to the success of its last cluster.",
    ["namespace", "name"],
    buckets=(15, 30, 60, 120, 300, 600, 1800, 3600),
)
# The hub retries its own faults, so only the user's can fail a run.
_FAILURE_TYPES = {
    "UpdateRunInitializedFailed": "user_error",
    "UpdateRunFailed": "user_error",
    "UpdateRunStuck": "internal_error",
}
JOINS = SuccessCounter("join_result_counter", "Members that joined.")
LEAVES = SuccessCounter("leave_result_counter", "Members that left.")
SCHEDULING_WORKERS = Gauge("scheduling_active_workers", "Placements that are being decided or written.")


@contextmanager
def timed_scheduling() -> Iterator[None]:
    started, failed = time.perf_counter(), "true"
    try:
        yield
        failed = "false"
    finally:
        _SCHEDULING.labels(failed, "false").observe((time.perf_counter() - started) * 1000)


def observe_approval(request: Approval) -> None:
    metadata = request.metadata
    series = _APPROVALS.labels(
        metadata.namespace, request.spec.parent_stage_rollout, metadata.labels.get(Label.TASK_TYPE, "")
    )
    series.observe((now() - (metadata.creation_timestamp or now())).total_seconds())


def observe_stages(run: UpdateRun, status: UpdateRunStatus) -> None:
    for before, after in zip(run.status.stages_status, status.stages_status, strict=False):
        if (done := clusters_done_at(after)) and after.start_time and not clusters_done_at(before):
            _STAGES.labels(run.metadata.namespace, run.name).observe((done - after.start_time).total_seconds())


def forget_run(run: UpdateRun) -> None:
    for histogram in (_APPROVALS, _STAGES):
        histogram.remove_by_labels({"namespace": run.metadata.namespace, "name": run.name})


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
        yield from (stages, clusters, healthy, self._runs(), self._evictions())

    def _runs(self) -> Metric:
        runs = GaugeMetricFamily(
            "fleet_workload_update_run_status_last_timestamp_seconds",
            "The most telling condition of a run, and when it was last seen.",
            labels=["namespace", "name", "state", "condition", "status", "reason", "failureType"],
        )
        for run in (each for family in self._caches.families for each in family.runs.values()):
            found = (find(run.status.conditions, type_) for type_ in ("Succeeded", "Progressing", "Initialized"))
            if it := next(filter(None, found), None):
                failure = _FAILURE_TYPES.get(it.reason, "none")
                runs.add_metric(
                    [run.metadata.namespace, run.name, run.spec.state, it.type, it.status, it.reason, failure],
                    time.time(),
                )
        return runs

    def _evictions(self) -> Metric:
        evictions = GaugeMetricFamily(
            "fleet_workload_eviction_complete",
            "Whether an eviction has its verdict, and when that was last seen.",
            labels=["name", "isCompleted", "isValid"],
        )
        for eviction in self._caches.evictions.values():
            valid = find(eviction.status.conditions, "Valid")
            labels = [eviction.name, str(eviction.decided).lower(), valid.status.lower() if valid else "unknown"]
            evictions.add_metric(labels, time.time())
        return evictions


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
