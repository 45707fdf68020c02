"""Runs, evictions and the commands that operate a fleet."""

from e2e.harness import condition, eventually
from e2e.harness.programs import FLEETHUB, attempt
from e2e.objects import API, obj

BETA = "placement.kubernetes-fleet.io/v1beta1"
EVICTION, BUDGET = "ClusterResourcePlacementEviction", "ClusterResourcePlacementDisruptionBudget"
EXTERNAL, APPROVAL = {"type": "External"}, {"type": "Approval"}


def fleethub(fleet, *arguments, code=0):
    """What the command prints, on both streams."""
    done = attempt(fleet.hub.kubeconfig, *FLEETHUB, *arguments)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout + done.stderr


def stage_of(name, *members, **fields):
    test = {"key": "kubernetes-fleet.io/member-name", "operator": "In", "values": list(members)}
    return {"name": name, "labelSelector": {"matchExpressions": [test]}, **fields}


class Releases:
    """The runs of one placement, in either scope. Their strategy has the placement's name."""

    def __init__(self, hub, placement, namespace=""):
        self._hub, self._placement, self._namespace = hub, placement, namespace
        prefix = "" if namespace else "Cluster"
        self.run_kind, self.request_kind = f"{prefix}StagedUpdateRun", f"{prefix}ApprovalRequest"
        self._strategy_kind = f"{prefix}StagedUpdateStrategy"

    def plan(self, *stages):
        self._hub.apply(obj(API, self._strategy_kind, self._placement, self._namespace, spec={"stages": list(stages)}))

    def start(self, name, **spec):
        usual = {"placementName": self._placement, "stagedRolloutStrategyName": self._placement, "state": "Run"}
        self._hub.create(obj(API, self.run_kind, name, self._namespace, spec=usual | spec))

    def set_state(self, name, state):
        self._hub.patch(self.run_kind, name, {"spec": {"state": state}}, self._namespace)

    def get(self, name):
        return self._hub.get(self.run_kind, name, self._namespace)

    def request(self, name):
        return self._hub.get(self.request_kind, name, self._namespace)

    def until(self, name, reason, type_="Progressing", saying=""):
        """Returns the run's status."""

        def reached():
            run = self.get(name)
            found = condition(run, type_)
            assert found.get("reason") == reason and saying in found["message"], run["status"]["conditions"]
            return run["status"]

        return eventually(reached, 60)

    def until_gate(self, name, request):
        """Returns the request, once the run's status has recorded it."""

        def recorded():
            stages = self.get(name)["status"]["stagesStatus"]
            tasks = (
                it for stage in stages for side in ("before", "after") for it in stage.get(f"{side}StageTaskStatus", ())
            )
            return any(it.get("approvalRequestName") == request and it.get("conditions") for it in tasks)

        eventually(recorded, 60)
        return self.request(request)
