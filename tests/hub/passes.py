"""Runs the pure stages in order, and takes what one pass wants as what the next one finds."""

from dataclasses import replace

from hub.decide import decide
from hub.observed import Observed
from hub.scheduler.framework import Framework
from hub.scheduler.plugins import BUILT_IN
from hub.snapshots.policy import new_policy_snapshot
from hub.snapshots.resources import Content, Revision
from hub.status.binding import binding_status, cluster_state
from hub.status.decisions import decisions_status
from hub.status.placement import placement_status
from hub.works.record import WorkRecord
from tests.builders import NOW, condition, fleet_of, manifest, placement


def reported(work, applied="True", available="True", reason="AllManifestsAvailable", failures=()):
    """The Work, as JSON, with its member's report. Each failure is the message about one manifest."""
    generation = work["metadata"]["generation"]
    conditions = [condition("Applied", applied, generation=generation)]
    if applied == "True":
        conditions.append(condition("Available", available, reason, generation=generation))
    entries = [
        {
            "identifier": {"ordinal": ordinal, "version": "v1", "kind": "Namespace", "name": f"n{ordinal:03}"},
            "conditions": [condition("Applied", "False", "ManifestApplyFailed", message, generation=7)],
        }
        for ordinal, message in enumerate(failures)
    ]
    return work | {"status": {"conditions": conditions, "manifestConditions": entries}}


class Passes:
    def __init__(self, policy, clusters, objects=None, **spec):
        self.placement, self.fleet = placement(policy, **spec), fleet_of(clusters)
        self.policy = new_policy_snapshot(self.placement, 0)
        self.revisions, self.bindings, self.works = {}, {}, {}
        self.release(objects)

    def release(self, objects=None):
        index = len(self.revisions)
        content = Content.of(objects or [manifest(data={"release": str(index)})])
        self.latest = self.revisions[f"web-{index}-snapshot"] = Revision(f"web-{index}-snapshot", index, content)

    def edit(self, policy):
        spec = self.placement.spec.model_copy(update={"policy": placement(policy).spec.policy})
        generation = self.placement.metadata.generation
        self.placement = self.placement.model_copy(update={"spec": spec}).with_metadata(generation=generation + 1)
        self.policy = new_policy_snapshot(self.placement, generation)

    def report(self, clusters, **outcome):
        self.works |= {name: reported(self.works[name], **outcome) for name in clusters}

    def settle(self):
        self.run()
        self.report(self.works)
        return self.run()

    def run(self, now=NOW):
        """Returns the placement's status, and leaves in `changed` the clusters for which a spec had to change."""
        works = [WorkRecord.of(work) for work in self.works.values()]
        bindings = [*self.bindings.values()]
        seen = Observed(self.placement, self.policy, self.latest, self.revisions, self.fleet, bindings, works)
        self.decision, self.changed = decide(Framework(BUILT_IN), seen, now), set()
        states = {target.cluster: self._carry_out(seen, target, now) for target in self.decision.targets}
        schedule = self.decision.schedule
        decisions = decisions_status(self.policy, schedule, now)
        status = placement_status(seen, self.decision, decisions, states, now)
        self.policy = self.policy.model_copy(update={"status": decisions})
        self.placement = self.placement.model_copy(update={"status": status})
        return status

    @property
    def running(self):
        """The revision that each cluster was sent."""
        label = "kubernetes-fleet.io/parent-resource-snapshot-index"
        return {name: int(work["metadata"]["labels"][label]) for name, work in self.works.items()}

    def _carry_out(self, seen, target, now):
        name, binding = target.cluster, target.wanted
        if binding is None:
            self.changed.add(name)
            del self.bindings[name]
            self.works.pop(name, None)
            return None
        if binding is not target.stored:
            self.changed.add(name)
            binding = binding.with_metadata(generation=binding.metadata.generation + 1)
        for wanted in target.wanted_works or ():
            if not target.works or wanted.changes_to(target.works[0]):
                self.changed.add(name)
                self.works[name] = self.works.get(name, {}) | wanted.to_json()
                self.works[name]["metadata"]["generation"] = binding.metadata.generation
                target = replace(target, works=[WorkRecord.of(self.works[name])])
        state = cluster_state(seen, target, binding)
        self.bindings[name] = binding.model_copy(update={"status": binding_status(state, now)})
        return state
