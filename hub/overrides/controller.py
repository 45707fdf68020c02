"""The reconcile of one override: keeps its snapshots, and warns if it collides with another or matches nothing."""

from collections.abc import Callable, Iterable
from time import monotonic

from apis.names import Finalizer, Label
from apis.overrides import Override, OverrideSnapshot
from hub.caches import Caches, FamilyCaches
from hub.overrides.matching import collisions
from hub.overrides.snapshots import HISTORY, current_snapshot, new_override_snapshot, override_index
from hub.overrides.usage import Usage
from hub.placement.history import mark_latest
from hub.release import Release, overrides_planned
from hub.snapshots.numbering import expired, next_index
from kube.controller import Controller, its_owner
from kube.events import Recorder
from kube.objects import key
from kube.resource import Key

# Placements get this long to take up an override before it is said to match nothing.
MATCH_SECONDS = 3


class OverrideController:
    def __init__(self, caches: Caches, events: Recorder, wanted: Callable[[Key], bool]) -> None:
        """`wanted` tells whether some placement has a cluster for this snapshot, rolled out or not."""
        self._caches, self._events, self._wanted = caches, events, wanted
        self._match_due: dict[Key, float] = {}
        self._usage = Usage(self._look_at_parent)
        self.controller = Controller("override", self._reconcile, workers=2)
        for family in caches.families:
            self._usage.count(family.bindings, lambda binding: Release.of(binding).override_names)
            self._usage.count(family.runs, overrides_planned)
            self.controller.watch(family.overrides, its_owner)
            self.controller.watch(family.override_snapshots, its_owner)

    def _look_at_parent(self, snapshot_key: Key) -> None:
        if snapshot := self._caches.family(snapshot_key).override_snapshots.get(snapshot_key):
            parent = Key(snapshot_key.namespace, snapshot.metadata.labels.get(Label.OVERRIDE, ""))
            self._match_due[parent] = monotonic() + MATCH_SECONDS
            self.controller.queue.add(parent)

    async def _reconcile(self, parent: Key) -> float | None:
        """`parent` is the override's name as a label holds it."""
        family = self._caches.family(parent)
        override = next(iter(family.overrides.owned_by(parent)), None)
        snapshots = sorted(family.override_snapshots.owned_by(parent), key=override_index)
        if override is None or override.deleting:
            self._match_due.pop(parent, None)
            await self._let_go(family, override, snapshots)
            return None
        await family.overrides.add_finalizers(override, [Finalizer.OVERRIDE])
        current = current_snapshot(override, snapshots)
        await mark_latest(family.override_snapshots, snapshots, current)
        if current is None:
            index = next_index(map(override_index, snapshots), ())
            await family.override_snapshots.create(new_override_snapshot(override, index))
            self._warn_of_collisions(override, family.overrides.values())
            self._match_due[parent] = monotonic() + MATCH_SECONDS
            return None
        by_index = {override_index(snapshot): snapshot for snapshot in snapshots}
        in_use = [index for index, snapshot in by_index.items() if key(snapshot) in self._usage or snapshot is current]
        for index in expired(by_index, HISTORY, in_use):
            await family.override_snapshots.remove(by_index[index])
        return self._warn_if_unused(parent, override, current)

    async def _let_go(self, family: FamilyCaches, override: Override | None, snapshots: list[OverrideSnapshot]) -> None:
        """A snapshot in use is cut loose from the override, and deleted once its removal has been rolled out."""
        for snapshot in snapshots:
            if key(snapshot) in self._usage:
                if snapshot.metadata.owner_references:
                    labels = snapshot.metadata.labels | {Label.LATEST: "false"}
                    await family.override_snapshots.set_metadata(snapshot, labels=labels, ownerReferences=[])
            elif override or not snapshot.metadata.owner_references:
                await family.override_snapshots.remove(snapshot)
        if override:
            await family.overrides.drop_finalizers(override, [Finalizer.OVERRIDE])

    def _warn_of_collisions(self, override: Override, others: Iterable[Override]) -> None:
        for other, what in collisions(override, others):
            first, last = sorted([override.name, other.name])
            message = f"Both {first} and {last} change {what}, and {last} has the last word: merge them into one"
            for each in (override, other):
                self._events.record(each.api, each, "OverrideCollision", message, warning=True)

    def _warn_if_unused(self, parent: Key, override: Override, current: OverrideSnapshot) -> float | None:
        if parent not in self._match_due:
            return None
        if (left := self._match_due[parent] - monotonic()) > 0.01:
            return left
        del self._match_due[parent]
        if key(current) not in self._usage and not self._wanted(key(current)):
            message = "It changes no placed object on any picked cluster: check placement, the selectors and their "
            message += "versions, and each rule's clusterSelector"
            self._events.record(override.api, override, "OverrideMatchesNothing", message, warning=True)
        return None
