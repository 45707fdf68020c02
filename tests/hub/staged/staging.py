"""A placement under External with its runs, in memory. Between passes only what the hub would store is kept."""

from dataclasses import replace

from apis.conditions import find
from apis.staged import ApprovalStatus, ClusterStagedUpdateRun, ClusterStagedUpdateStrategy, UpdateRunStatus
from hub.decide import decide
from hub.observed import Observed
from hub.scheduler.framework import Framework
from hub.scheduler.plugins import BUILT_IN
from hub.works.record import WorkRecord
from tests.builders import after, condition, pick_all
from tests.hub.passes import Passes

APPROVAL = {"type": "Approval"}
MOST_PASSES = 10


def ring(name, **fields):
    """A stage for the clusters whose names start with its first letter."""
    return {"name": name, "labelSelector": {"matchLabels": {"ring": name[0]}}, **fields}


def wait(time):
    return {"type": "TimedWait", "waitTime": time}


def reason(entry, type_="Progressing"):
    found = find(entry.conditions, type_)
    return found and found.reason


class Runs:
    """The hub's part in keeping runs and approval requests, for a model of a fleet that has a clock."""

    def __init__(self, stages):
        self.runs, self.requests, self.requested = {}, {}, []
        self.plan(*stages)

    def plan(self, *stages):
        strategy = {"metadata": {"name": "plan"}, "spec": {"stages": stages}}
        self.strategies = {"plan": ClusterStagedUpdateStrategy.model_validate(strategy)}

    def create(self, name, **spec):
        created = after(len(self.runs))
        metadata = {"name": name, "uid": f"uid-{len(self.runs)}", "generation": 1, "creationTimestamp": created}
        usual = {"placementName": "web", "stagedRolloutStrategyName": "plan", "state": "Run"}
        self.runs[name] = ClusterStagedUpdateRun.model_validate({"metadata": metadata, "spec": usual | spec})

    def shown_in(self, seen):
        unfinished = [run for run in self.runs.values() if not run.finished]
        return replace(seen, runs=unfinished, strategies=self.strategies, approvals=dict(self.requests))

    def store(self, staging):
        for request in staging.to_request:
            self.requests[request.name] = request
            self.requested.append(request.name)
        for run, status in staging.statuses:
            stored = UpdateRunStatus.model_validate(status.to_json())
            self.runs[run.name] = run.model_copy(update={"status": stored})


class Staging(Passes, Runs):
    """Each step returns once the hub has nothing more to write."""

    def __init__(self, clusters, *stages, policy=None, strategy=None):
        Passes.__init__(self, policy or pick_all(), clusters.split(), strategy=strategy or {"type": "External"})
        Runs.__init__(self, stages)
        self.seconds = 0
        for name in self.fleet:
            self.label(name, ring=name[0])

    def label(self, cluster, **labels):
        self.fleet[cluster] = replace(self.fleet[cluster], labels=self.fleet[cluster].labels | labels)

    def start(self, name="one", **spec):
        self.create(name, **spec)
        return self.rest()

    def set_state(self, state, name="one"):
        run = self.runs[name]
        run = run.model_copy(update={"spec": run.spec.model_copy(update={"state": state})})
        self.runs[name] = run.with_metadata(generation=run.metadata.generation + 1)
        return self.rest()

    def answer(self, request, status="True", why="LooksGood", *more):
        conditions = [condition("Approved", status, why, "said so"), *map(condition, more)]
        stored = ApprovalStatus.model_validate({"conditions": conditions})
        self.requests[request] = self.requests[request].model_copy(update={"status": stored})
        return self.rest()

    def succeed(self, clusters):
        self.report(clusters.split())
        return self.rest()

    def after(self, seconds):
        self.seconds += seconds
        return self.rest()

    def status(self, name="one"):
        return self.runs[name].status

    def rest(self):
        for _ in range(MOST_PASSES):
            before = self._stored()
            self.run()
            if self._stored() == before:
                return self
        raise AssertionError("the hub never stops writing")

    def run(self):
        works, now = [WorkRecord.of(work) for work in self.works.values()], after(self.seconds)
        bindings = [*self.bindings.values()]
        seen = Observed(self.placement, self.policy, self.latest, self.revisions, self.fleet, bindings, works)
        seen = self.shown_in(seen)
        self.decision, self.changed = decide(Framework(BUILT_IN), seen, now), set()
        for target in self.decision.targets:
            if target.wanted or target.cluster in self.bindings:
                self._carry_out(seen, target, now)
        self.store(self.decision.staging)

    def _stored(self):
        return dict(self.runs), dict(self.requests), dict(self.bindings), self.running
