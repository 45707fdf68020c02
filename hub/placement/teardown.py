"""Removes what a deleted placement made. The placement does not wait for its members; its bindings do."""

from collections.abc import Mapping

from apis.names import Finalizer
from apis.placement import Placement
from hub.caches import Caches
from hub.placement.delivery import CLUSTERS_AT_ONCE, Delivery
from hub.scheduler.cluster import Cluster
from hub.target import Target, targets_of
from kube.events import Recorder
from kube.objects import key
from kube.resource import Key
from kube.tasks import for_each

FINALIZERS = (Finalizer.PLACEMENT, Finalizer.SCHEDULER)


async def tear_down(caches: Caches, events: Recorder, placement: Placement, fleet: Mapping[str, Cluster]) -> None:
    if not set(FINALIZERS) & set(placement.metadata.finalizers):
        return
    owner, family = key(placement), caches.family(key(placement))
    delivery = Delivery(family.bindings, caches.works)
    abandon = placement.spec.strategy.delete_strategy.propagation_policy == "Abandon"

    async def remove(target: Target) -> None:
        for work in target.works if target.joined else ():
            await delivery.remove_work(work, abandon=abandon)
        target.retire()
        await delivery.write_binding(target)

    await for_each(_targets(caches, owner, fleet), remove, at_once=CLUSTERS_AT_ONCE)
    await for_each(family.snapshots.owned_by(owner), family.snapshots.remove, at_once=4)
    await for_each(family.policies.owned_by(owner), family.policies.remove, at_once=4)
    await family.placements.drop_finalizers(placement, FINALIZERS)
    events.record(
        placement.api, placement, "PlacementCleanupFinalizerRemoved", "Its bindings and snapshots are deleted"
    )


async def release_bindings(caches: Caches, owner: Key, fleet: Mapping[str, Cluster]) -> float | None:
    """Finish the deleted bindings of a placement that is gone.

    A live binding is left as it is. Its placement's absence proves nothing: a restore may be half done.
    """
    delivery, waits = Delivery(caches.family(owner).bindings, caches.works), []

    async def release(target: Target) -> None:
        target.wanted, target.retired = target.stored, [each for each in target.retired if each.deleting]
        waits.append(await delivery.vacate(target))

    await for_each(_targets(caches, owner, fleet), release, at_once=CLUSTERS_AT_ONCE)
    return min(filter(None, waits), default=None)


def _targets(caches: Caches, owner: Key, fleet: Mapping[str, Cluster]) -> list[Target]:
    return list(targets_of(caches.family(owner).bindings.owned_by(owner), caches.works.owned_by(owner), fleet).values())
