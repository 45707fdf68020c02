"""Everything that the hub wants for one placement, from what it has observed. Pure.

schedule -> record in bindings -> roll out -> render
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from apis.binding import Binding, BindingState
from apis.names import Finalizer
from apis.placement import Placement
from apis.snapshots import PolicySnapshot
from hub.rollout import Health, Limits, Seat, Step, next_step
from hub.scheduler.bindings import live_by_cluster, record
from hub.scheduler.cluster import Cluster, Standing
from hub.scheduler.framework import Framework
from hub.scheduler.schedule import Schedule, schedule
from hub.snapshots.policy import request_of
from hub.snapshots.resources import Revision
from hub.works.progress import Progress, last_known, progress
from hub.works.record import WorkRecord, by_cluster
from hub.works.render import WantedWork, render


@dataclass(frozen=True)
class Observed:
    placement: Placement
    policy: PolicySnapshot
    latest: Revision | None
    revisions: Mapping[str, Revision]
    """By name: the latest, and those that bindings name."""
    fleet: Mapping[str, Cluster]
    bindings: Collection[Binding]
    works: Collection[WorkRecord]


@dataclass
class Target:
    """One cluster of a placement: what is stored for it, and what should be."""

    cluster: str
    joined: bool
    """False once the member is leaving or gone. Its Works are then left alone, so that its workloads stay."""
    works: list[WorkRecord] = field(default_factory=list)
    stored: Binding | None = None
    retired: list[Binding] = field(default_factory=list)
    """Bindings that are being deleted, or are to be."""
    wanted: Binding | None = None
    wanted_works: Sequence[WantedWork] | None = None
    """None leaves the Works as they are."""
    held: str = ""
    """Why the rollout has not come here."""

    def progress(self) -> Progress:
        if self.wanted is None or not self.wanted.delivered:
            return Progress()
        return progress(self.wanted, self.wanted_works, self.works) if self.joined else last_known(self.wanted)

    def want(self, binding: Binding, revisions: Mapping[str, Revision]) -> None:
        if binding.delivered and Finalizer.WORK not in binding.metadata.finalizers:
            binding = binding.with_metadata(finalizers=(*binding.metadata.finalizers, Finalizer.WORK))
        revision = revisions.get(binding.spec.resource_snapshot_name) if binding.delivered else None
        self.wanted, self.wanted_works = binding, render(binding, revision) if revision else None

    def retire(self) -> None:
        self.retired += [self.stored] if self.stored else []
        self.stored = self.wanted = self.wanted_works = None


@dataclass(frozen=True)
class Decision:
    schedule: Schedule
    targets: Sequence[Target]
    seconds_to_next_step: float | None
    """When time alone may let the rollout go on."""


def targets_of(
    bindings: Collection[Binding], works: Collection[WorkRecord], fleet: Mapping[str, Cluster]
) -> dict[str, Target]:
    """What is stored for each cluster, with nothing wanted yet."""
    live = live_by_cluster(bindings)
    works_on = by_cluster(works)
    targets = {
        name: Target(name, _joined(fleet, name), works_on[name], live.get(name))
        for name in {binding.cluster for binding in bindings} | works_on.keys()
    }
    for binding in bindings:
        if binding is not live.get(binding.cluster):
            targets[binding.cluster].retired.append(binding)
    return targets


def decide(framework: Framework, seen: Observed, now: datetime) -> Decision:
    targets = targets_of(seen.bindings, seen.works, seen.fleet)
    live = {name: target.stored for name, target in targets.items() if target.stored}
    picked = schedule(framework, request_of(seen.policy), seen.policy.name, seen.fleet, live.values())
    taken = {binding.name for binding in seen.bindings}
    for binding in record(seen.placement, seen.policy.name, picked.picks, live, taken):
        target = targets.setdefault(binding.cluster, Target(binding.cluster, _joined(seen.fleet, binding.cluster)))
        target.want(binding, seen.revisions)
    wait = None
    if seen.latest and seen.placement.spec.strategy.type == "RollingUpdate":
        wait = _roll(seen, seen.latest, targets, picked.wanted, now)
    return Decision(picked, [targets[name] for name in sorted(targets)], wait)


def _joined(fleet: Mapping[str, Cluster], name: str) -> bool:
    return name in fleet and fleet[name].standing is not Standing.LEAVING


def _roll(seen: Observed, latest: Revision, targets: Mapping[str, Target], wanted: int, now: datetime) -> float | None:
    strategy = seen.placement.spec.strategy
    period = strategy.rolling_update.unavailable_period_seconds
    seats, waits = [], []
    for name, target in targets.items():
        if binding := target.wanted:
            state = target.progress()
            dropped_and_away = not (binding.picked or target.joined)
            health = Health.DOWN if dropped_and_away else state.health(binding, period, now)
            # A leaving member takes no updates, and holds none up.
            up_to_date = binding.spec.resource_snapshot_name == latest.name or not target.joined
            seats.append(Seat(name, binding.spec.state, up_to_date, health))
            waits.append(state.seconds_to_ready(binding, period, now))
    vacating = [name for name, target in targets.items() if target.retired and target.works]
    step = next_step(seats, vacating, Limits.of(strategy.rolling_update, wanted))
    _take(step, seen, latest, targets)
    return min(filter(None, waits), default=None)


def _take(step: Step, seen: Observed, latest: Revision, targets: Mapping[str, Target]) -> None:
    apply_strategy = seen.placement.spec.strategy.apply_strategy.completed()
    for name, target in targets.items():
        if name in step.remove:
            target.retire()
        if (binding := target.wanted) is None:
            continue
        if name in step.advance:
            binding = binding.with_spec(state=BindingState.BOUND, resource_snapshot_name=latest.name)
        if binding.spec.apply_strategy != apply_strategy:
            binding = binding.with_spec(apply_strategy=apply_strategy)
        if binding is not target.wanted:
            target.want(binding, seen.revisions)
        behind = binding.picked and binding.spec.resource_snapshot_name != latest.name
        target.held = step.held.get(name, "it is leaving the fleet") if behind else ""
