"""The cases for evictions, budgets and staged updates. The specs are whole, unless they patch a stored one."""

from e2e.admission.objects import PLACEMENT_API, manifest
from e2e.admission.spec_cases import Case

RUNS = ("ClusterStagedUpdateRun", "StagedUpdateRun")
STRATEGIES = ("ClusterStagedUpdateStrategy", "StagedUpdateStrategy")
APPROVALS = ("ClusterApprovalRequest", "ApprovalRequest")
EVICTION, BUDGET = "ClusterResourcePlacementEviction", "ClusterResourcePlacementDisruptionBudget"

RUN = {"placementName": "web", "stagedRolloutStrategyName": "careful"}
GATE = {"parentStageRollout": "release", "targetStage": "canary"}
PAIR = {"placementName": "web", "clusterName": "a"}
_APPROVAL = {"type": "Approval"}


def of_kind(kind, name, spec):
    return manifest(PLACEMENT_API, kind, name, "" if kind.startswith("Cluster") else "default", spec=spec)


def _wait(time):
    return {"type": "TimedWait", "waitTime": time}


def _run(says, stored, accepted, refused):
    return Case(says, accepted, refused, RUN | stored, RUNS)


def _stage(says, field, accepted, refused):
    return Case(says, *({"stages": [{"name": "canary", field: it}]} for it in (accepted, refused)), kinds=STRATEGIES)


def _named(*names):
    return {"stages": [{"name": name} for name in names]}


_INDEX, _GO = "resourceSnapshotIndex", {"state": "Run"}
OPERATION_CASES = [
    _run("placementName is fixed", {}, _GO, {"placementName": "api"}),
    _run("stagedRolloutStrategyName is fixed", {}, _GO, {"stagedRolloutStrategyName": "quick"}),
    _run(f"{_INDEX} is fixed", {_INDEX: "1"}, _GO, {_INDEX: "2"}),
    _run(f"{_INDEX} is fixed", {_INDEX: "1"}, _GO, {_INDEX: None}),
    _run(f"{_INDEX} is fixed", {}, {_INDEX: ""}, {_INDEX: "1"}),
    _run("go back to Initialize", _GO, {"state": "Stop"}, {"state": "Initialize"}),
    _run("go back to Initialize", {"state": "Stop"}, _GO, {"state": None}),
    _run("has nothing to stop", {}, _GO, {"state": "Stop"}),
    Case("a name of its own", _named("a", "b"), _named("a", "b", "a"), kinds=STRATEGIES),
    _stage("as maxConcurrency", "maxConcurrency", 1, 0),
    _stage("as maxConcurrency", "maxConcurrency", "1%", -1),
    _stage("remove waitTime", "beforeStageTasks", [_APPROVAL], [_APPROVAL | {"waitTime": "1m"}]),
    _stage("remove waitTime", "afterStageTasks", [_APPROVAL], [_APPROVAL | {"waitTime": "1m"}]),
    _stage("move the TimedWait", "beforeStageTasks", [], [_wait("1m")]),
    _stage("waitTime above zero", "afterStageTasks", [_wait("0h0.5m")], [_wait("0m0.0s")]),
    _stage("waitTime above zero", "afterStageTasks", [_wait("10s")], [{"type": "TimedWait"}]),
    _stage("one task of each type", "afterStageTasks", [_wait("1m"), _APPROVAL], [_wait("1m"), _wait("2m")]),
    Case("an approval request cannot change", GATE, {"targetStage": "production"}, GATE, APPROVALS),
    Case("an eviction cannot change", PAIR, {"clusterName": "b"}, PAIR, (EVICTION,)),
    Case("an eviction cannot change", PAIR, {"placementName": "api"}, PAIR, (EVICTION,)),
    Case("or minAvailable, not both", {}, {"maxUnavailable": 1, "minAvailable": 1}, kinds=(BUDGET,)),
    Case("as a budget's limit", {"maxUnavailable": 0}, {"maxUnavailable": -1}, kinds=(BUDGET,)),
    Case("as a budget's limit", {"minAvailable": "100%"}, {"minAvailable": -1}, kinds=(BUDGET,)),
]
