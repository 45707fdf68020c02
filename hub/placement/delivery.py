"""Writes the bindings and Works of one cluster of a placement."""

from collections.abc import Callable, Iterable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from apis.binding import Binding
from apis.hashing import digest
from apis.meta import now
from apis.names import Annotation, Finalizer
from hub.status.binding import vacating_status
from hub.target import Target
from hub.works.progress import blocked_removal
from hub.works.record import WorkRecord
from hub.works.render import WantedWork
from kube.errors import KubeError
from kube.objects import Objects, key
from kube.resource import Key
from kube.tasks import for_each

# A binding waits this long for its member to remove the resources. It waits on only if the member says why.
RELEASE_SECONDS = 30
CLUSTERS_AT_ONCE = 16

Turn = Callable[[], AbstractAsyncContextManager[None]]


@dataclass(frozen=True)
class Delivery:
    bindings: Objects[Binding]
    works: Objects[WorkRecord]

    async def deliver(self, targets: Iterable[Target], turn: Turn) -> tuple[dict[str, KubeError], float | None]:
        """One cluster's failure stops no other. Returns the failures by cluster, and when to look again."""
        failures, waits = {}, []

        async def deliver_to(target: Target) -> None:
            try:
                async with turn():
                    await self.write_binding(target)
                    await self.write_works(target)
                    waits.append(await self.vacate(target))
            except KubeError as error:
                failures[target.cluster] = error

        await for_each((target for target in targets if not target.as_wanted), deliver_to, at_once=CLUSTERS_AT_ONCE)
        return failures, min(filter(None, waits), default=None)

    async def write_binding(self, target: Target) -> None:
        for binding in target.retired:
            if not binding.deleting:
                await self.bindings.remove(binding)
        wanted, stored = target.wanted, target.stored
        if wanted is None or wanted is stored or wanted == stored:
            return
        if stored is None:
            await self.bindings.create(wanted.to_json())
        else:
            fields = {
                "/metadata/resourceVersion": stored.metadata.resource_version,
                "/metadata/annotations": wanted.metadata.annotations,
                "/metadata/finalizers": wanted.metadata.finalizers,
                "/spec": wanted.spec.to_json(),
            }
            await self.bindings.update(stored, fields)

    async def write_works(self, target: Target) -> None:
        """New Works first and removals last, so that an object that moves between Works is always in one of them."""
        if not target.joined or target.wanted_works is None:
            return
        stored = {work.name: work for work in target.works}
        if any(it.name not in stored and Key(it.namespace, it.name) in self.works for it in target.wanted_works):
            await self._take_other_names(target)
            return
        for wanted in sorted(target.wanted_works, key=lambda work: work.name in stored):
            await self._write_work(wanted, stored.pop(wanted.name, None))
        for work in stored.values():
            await self.remove_work(work)

    async def vacate(self, target: Target) -> float | None:
        """Remove what deleted bindings left, and let them go. Returns the seconds after which one stops waiting."""
        vacated = bool(target.retired) and target.joined and not (target.wanted and target.wanted.delivered)
        for work in target.works if vacated else ():
            await self.remove_work(work)
        remaining = [work for work in target.works if vacated and key(work) in self.works]
        blocked, waits = blocked_removal(remaining), []
        for binding in filter(None, (self.bindings.get(key(binding)) for binding in target.retired)):
            left = RELEASE_SECONDS - (now() - (binding.metadata.deletion_timestamp or now())).total_seconds()
            if not (blocked or (remaining and left > 0)):
                await self.bindings.drop_finalizers(binding, (Finalizer.SCHEDULER_BINDING, Finalizer.WORK))
                continue
            waits += [] if blocked else [left]
            if (status := vacating_status(binding, blocked, now())) != binding.status:
                await self.bindings.set_status(binding, status.to_json())
        return min(waits, default=None)

    async def remove_work(self, work: WorkRecord, *, abandon: bool = False) -> None:
        """`abandon` tells the member's agent to leave the objects where they are."""
        if work.deleting:
            return
        if abandon and Annotation.ABANDON not in work.metadata.annotations:
            await self.works.update(
                work, {"/metadata/annotations": work.metadata.annotations | {Annotation.ABANDON: "true"}}
            )
        await self.works.remove(work)

    async def _write_work(self, wanted: WantedWork, stored: WorkRecord | None) -> None:
        if stored is None:
            await self.works.create(wanted.to_json())
        elif not stored.deleting and (changes := wanted.changes_to(stored)):
            await self.works.update(stored, changes)

    async def _take_other_names(self, target: Target) -> None:
        """A ClusterResourcePlacement a.b and a ResourcePlacement b in the namespace a derive the same names."""
        if target.wanted and Annotation.WORK_PREFIX not in target.wanted.metadata.annotations:
            binding = self.bindings.latest(target.wanted)
            prefix = f"{binding.name}-{digest(binding.metadata.namespace)[:8]}"
            await self.bindings.set_metadata(
                binding, annotations=binding.metadata.annotations | {Annotation.WORK_PREFIX: prefix}
            )
