"""All the runs of one placement. At most one drives its bindings: a run that starts ends those under way."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from apis.conditions import Verdict
from apis.staged import Approval, UpdateRun, UpdateRunStatus
from hub.observed import Observed
from hub.scheduler.schedule import Schedule
from hub.snapshots.policy import policy_index
from hub.staged.execute import Execution
from hub.staged.initialize import initialized
from hub.staged.marks import Marker, failed
from hub.target import Target

_STARTING = Verdict("Progressing", "True", "UpdateRunProgressing", "The run is starting")


@dataclass
class Staging:
    statuses: list[tuple[UpdateRun, UpdateRunStatus]] = field(default_factory=list)
    """To be written in this order."""
    to_request: list[Approval] = field(default_factory=list)
    to_accept: list[Approval] = field(default_factory=list)
    seconds_to_wait: float | None = None


def stage(seen: Observed, schedule: Schedule, targets: Mapping[str, Target], now: datetime) -> Staging:
    """A run touches no binding until a pass finds its plan, and its claim to the placement, already stored."""
    staging, sound = Staging(), []
    for run in sorted(seen.runs, key=lambda run: (str(run.metadata.creation_timestamp), run.name)):
        if not run.initialized:
            staging.statuses.append((run, initialized(run, seen, schedule, targets, now)))
        elif fault := _outdated(run, seen, schedule):
            staging.statuses.append((run, failed(run, fault, now)))
        elif run.spec.state != "Initialize":
            sound.append(run)
    newcomers = [run for run in sound if run.spec.state == "Run" and not _has_begun(run)]
    contenders = [*(run for run in sound if _has_begun(run)), *newcomers]
    for run in contenders[:-1]:
        staging.statuses.append((run, failed(run, f"The run {contenders[-1].name} has taken over the placement", now)))
    for run in sound:
        if newcomers and run is newcomers[-1]:
            staging.statuses.append((run, Marker(run.metadata.generation, now)(run.status, _STARTING)))
        elif all(run is not loser for loser in contenders[:-1]):
            execution = Execution(run, seen, targets, now)
            staging.statuses.append((run, execution.status()))
            staging.to_request += execution.gates.to_request
            staging.to_accept += execution.gates.to_accept
            staging.seconds_to_wait = min(execution.gates.waits, default=staging.seconds_to_wait)
    return staging


def _has_begun(run: UpdateRun) -> bool:
    """One that was created stopped has not, though it shows Progressing."""
    under_way = any(it.type == "Progressing" and it.reason != "UpdateRunStopped" for it in run.status.conditions)
    return under_way or any(
        stage.start_time or any(it.conditions for it in stage.tasks) for stage in run.status.stages_status
    )


def _outdated(run: UpdateRun, seen: Observed, schedule: Schedule) -> str | None:
    """Relabelling a member, a new member and the autoscaler leave the plan good: it just does not cover newcomers."""
    status, policy = run.status, seen.placement.spec.policy
    autoscaled = any(workload.spread.spec.autoscale for workload in seen.spreads.workloads)
    counted = policy and policy.placement_type == "PickN" and not autoscaled
    if status.policy_snapshot_index_used != str(policy_index(seen.policy)):
        return "The placement's policy has changed: create a new run"
    if counted and schedule.wanted != status.policy_observed_cluster_count:
        return "The placement's numberOfClusters has changed: create a new run"
    if not (schedule.fulfilled or autoscaled):
        return f"The placement has only {len(schedule.picks)} of its {schedule.wanted} clusters left"
    return None if run.revision_name in seen.revisions else f"The resource snapshot {run.revision_name} is gone"
