"""One pass over one placement: observe, decide, write the difference. It decides nothing itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from time import monotonic

from apis.meta import now
from apis.names import Finalizer
from apis.placement import Placement
from hub.caches import Caches
from hub.catalog import Catalog
from hub.decide import Decision, Observed, Target, decide
from hub.fleet import Fleet, FleetTopic
from hub.metrics import timed_scheduling
from hub.placement.contents import revisions_of, selected_content
from hub.placement.delivery import CLUSTERS_AT_ONCE, Delivery
from hub.placement.history import History
from hub.placement.memory import Memory
from hub.placement.refusals import Refusal, refusal_of
from hub.placement.reporting import Reporting
from hub.scheduler.framework import Framework
from hub.selection.select import Selection, select
from hub.settings import Settings
from hub.snapshots.policy import request_of
from hub.snapshots.resources import Content, Revision
from hub.status.binding import ClusterState, rollout_verdict
from hub.status.decisions import decisions_status
from hub.status.placement import placement_status, refused_status
from hub.works.progress import not_synchronized
from hub.works.record import by_cluster
from kube.client import Client
from kube.errors import KubeError
from kube.events import Recorder
from kube.interests import Interests
from kube.objects import key
from kube.resource import Key
from kube.tasks import for_each


@dataclass(frozen=True)
class Hub:
    """What all passes share."""

    client: Client
    caches: Caches
    catalog: Catalog
    fleet: Fleet
    framework: Framework
    events: Recorder
    settings: Settings
    selection_interests: Interests[Key]
    fleet_interests: Interests[Key]


class Pass:
    def __init__(self, hub: Hub, placement: Placement, memory: Memory) -> None:
        self._hub, self._placement, self._memory = hub, placement, memory
        self._key = key(placement)
        self._caches = hub.caches.family(self._key)
        self._history = History(self._caches, placement)
        self._reporting = Reporting(self._caches, hub.events, memory)
        self._waits: list[float | None] = []
        self.reported = False
        """Whether the placement's status already tells how this pass went."""

    async def run(self) -> float | None:
        """Returns the seconds after which to look again even if nothing changes."""
        hub, placement = self._hub, self._placement
        selection = select(
            placement.spec.resource_selectors, self._key.namespace, hub.catalog, hub.settings.propagation
        )
        hub.selection_interests.declare(self._key, selection.topics)
        refusal = refusal_of(placement.spec, selection)
        finalizers = [Finalizer.PLACEMENT] if refusal else [Finalizer.PLACEMENT, Finalizer.SCHEDULER]
        await self._caches.placements.add_finalizers(placement, finalizers)
        if refusal:
            await self.refuse(refusal)
        elif wait := await self._record(selection):
            return wait
        if self._history.policies():
            await self._place(rolling=not refusal)
        return min(filter(None, self._waits), default=None)

    async def refuse(self, refusal: Refusal) -> None:
        placement = self._caches.placements.latest(self._placement)
        await self._reporting.placement(placement, refused_status(placement, *refusal, now()), at_once=True)
        self.reported = True

    async def _record(self, selection: Selection) -> float:
        """Write the snapshots, or return how long to gather edits first. Until then nothing else is done either."""
        if self._placement.spec.strategy.type == "RollingUpdate":
            content, groups = await self._content(selection), self._history.groups()
            paced = await self._history.pace(content, self._hub.settings, now())
            changed = not paced and not (groups and groups[-1].digest == content.digest)
            if wait := self._memory.edits.wait_if(changed, content.digest, monotonic()):
                return wait
            if not paced:
                await self._history.record_content(content)
            self._waits.append(paced)
        await self._history.record_policy()
        return 0

    async def _content(self, selection: Selection) -> Content:
        in_doubt = []
        if selection.doubts:
            newest = max((await self._revisions()).values(), key=lambda revision: revision.index, default=None)
            in_doubt = list(selection.in_doubt(newest.content.objects if newest else ()))
        return await selected_content(self._hub.client, selection, in_doubt, self._memory)

    async def _revisions(self) -> dict[str, Revision]:
        groups = self._history.groups_in_use()
        return await revisions_of(self._hub.client, self._caches.snapshots.kind, groups, self._memory)

    async def _place(self, *, rolling: bool) -> None:
        """Without `rolling`, what clusters already have is kept up and nothing new is sent."""
        hub, revisions, groups = self._hub, await self._revisions(), self._history.groups()
        seen = Observed(
            placement=self._placement,
            policy=self._history.policies()[-1],
            latest=revisions.get(groups[-1].master.name) if groups and rolling else None,
            revisions=revisions,
            fleet=hub.fleet.clusters(now()),
            bindings=self._caches.bindings.owned_by(self._key),
            works=hub.caches.works.owned_by(self._key),
        )
        with timed_scheduling():
            decision = decide(hub.framework, seen, now())
        hub.fleet_interests.declare(self._key, self._fleet_topics(seen, decision))
        self._waits.append(decision.seconds_to_next_step)

        failures = await self._deliver(decision)
        works = by_cluster(hub.caches.works.owned_by(self._key))
        for target in decision.targets:
            target.works = works[target.cluster]
        states = {
            target.cluster: state for target in decision.targets if (state := self._state(seen, target, failures))
        }
        decisions = decisions_status(seen.policy, decision.schedule, now())
        await self._reporting.decisions(seen.policy, decisions)
        self._waits.append(await self._reporting.bindings(states.values(), now()))
        if rolling:
            picked = {name: state for name, state in states.items() if name in decision.schedule.picks}
            vacating = sum(bool(target.works) and target.cluster not in picked for target in decision.targets)
            status = placement_status(seen, decision.schedule, decisions, picked, vacating, now())
            self._waits.append(await self._reporting.placement(self._placement, status))
            self.reported = True
            await self._history.prune()
        if failures:
            raise next(iter(failures.values()))

    def _fleet_topics(self, seen: Observed, decision: Decision) -> Iterator[FleetTopic]:
        yield from (FleetTopic(cluster=target.cluster) for target in decision.targets)
        if decision.schedule.open:
            yield FleetTopic()
            yield from (FleetTopic(property=name) for name in self._hub.framework.properties(request_of(seen.policy)))

    async def _deliver(self, decision: Decision) -> dict[str, KubeError]:
        """One cluster's failure stops no other. Returns the failures by cluster."""
        delivery, failures = Delivery(self._caches.bindings, self._hub.caches.works), {}

        async def deliver(target: Target) -> None:
            try:
                await delivery.write_binding(target)
                await delivery.write_works(target)
                self._waits.append(await delivery.vacate(target, now()))
            except KubeError as error:
                failures[target.cluster] = error

        await for_each(decision.targets, deliver, at_once=CLUSTERS_AT_ONCE)
        return failures

    def _state(self, seen: Observed, target: Target, failures: dict[str, KubeError]) -> ClusterState | None:
        """How the cluster stands after the writes."""
        if target.wanted is None:
            return None
        failure = failures.get(target.cluster)
        progress = target.progress()
        if failure:
            progress = not_synchronized(f"Writing to the hub failed: {failure}", waiting=failure.transient)
        rolled = seen.latest and target.wanted.picked and self._placement.spec.strategy.type == "RollingUpdate"
        binding = self._caches.bindings.latest(target.wanted)
        return ClusterState(binding, target.stored, rollout_verdict(target.held) if rolled else None, progress)
