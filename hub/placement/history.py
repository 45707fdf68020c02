"""Writes a placement's snapshots. Each step can be repeated, so a crash between two loses nothing."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from typing import TypeVar

from apis.meta import Stored
from apis.names import Annotation, Label
from apis.placement import Placement
from apis.snapshots import PolicySnapshot
from apis.staged import UpdateRun
from hub.caches import FamilyCaches
from hub.settings import Settings
from hub.snapshots.numbering import expired, is_latest, next_index
from hub.snapshots.policy import new_policy_snapshot, policy_annotations, policy_index, stands_for
from hub.snapshots.resources import Content, Group, groups_of, new_resource_snapshots
from kube.objects import Objects, key

S = TypeVar("S", bound=Stored)


class History:
    def __init__(self, caches: FamilyCaches, placement: Placement, runs: Collection[UpdateRun]) -> None:
        self._runs = runs
        self._caches, self._placement, self._key = caches, placement, key(placement)

    def policies(self) -> list[PolicySnapshot]:
        """Oldest first."""
        return sorted(self._caches.policies.owned_by(self._key), key=policy_index)

    def groups(self) -> list[Group]:
        return groups_of(self._caches.snapshots.owned_by(self._key))

    def groups_in_use(self) -> list[Group]:
        """Those that a binding or an unfinished run names, and the newest."""
        groups, named = self.groups(), self._named_revisions() | {run.revision_name for run in self._runs}
        return [group for group in groups if group.master.name in named or group is groups[-1]]

    async def record_policy(self) -> None:
        cache, stored = self._caches.policies, self.policies()
        newest = stored[-1] if stored else None
        kept = newest if newest and stands_for(newest, self._placement) else None
        await mark_latest(cache, stored, kept)
        if kept is None:
            named = (each.spec.scheduling_policy_snapshot_name for each in self._caches.bindings.owned_by(self._key))
            index = next_index(map(policy_index, stored), named)
            await cache.create(new_policy_snapshot(self._placement, index, newest).to_json())
        elif not (annotations := policy_annotations(self._placement)).items() <= kept.metadata.annotations.items():
            await cache.set_metadata(cache.latest(kept), annotations=kept.metadata.annotations | annotations)
        for snapshot in self.policies()[: -self._placement.spec.revision_history_limit]:
            await cache.remove(snapshot)

    async def record_content(self, content: Content) -> None:
        """Make the content the latest revision, or complete that revision."""
        cache, groups = self._caches.snapshots, self.groups()
        kept = groups[-1] if groups and groups[-1].digest == content.digest else None
        await mark_latest(cache, (group.master for group in groups), kept.master if kept else None)
        if kept and kept.complete:
            return
        index = kept.index if kept else next_index((group.index for group in groups), self._named_revisions())
        for snapshot in new_resource_snapshots(self._placement, index, content):
            if key(snapshot) not in cache:
                await cache.create(snapshot.to_json())

    async def prune(self) -> None:
        """A revision that a cluster still runs is kept, so that its Works can always be made again."""
        groups = {group.index: group for group in self.groups()}
        in_use = [group.index for group in self.groups_in_use()]
        for index in expired(groups, self._placement.spec.revision_history_limit, in_use):
            for snapshot in reversed(groups[index].snapshots):
                await self._caches.snapshots.remove(snapshot)

    async def pace(self, content: Content, settings: Settings, now: datetime) -> float:
        """Seconds until the operator's pacing allows a revision with this content."""
        groups = self.groups()
        if not (groups and groups[-1].complete and (settings.snapshot_interval or settings.collection_time)):
            return 0
        master, changed = groups[-1].master, groups[-1].digest != content.digest
        annotations = dict(master.metadata.annotations)
        if changed:
            annotations.setdefault(Annotation.CHANGE_DETECTED, now.strftime("%Y-%m-%dT%H:%M:%SZ"))
        else:
            annotations.pop(Annotation.CHANGE_DETECTED, None)
        if annotations != master.metadata.annotations:
            await self._caches.snapshots.set_metadata(master, annotations=annotations)
        if not changed:
            return 0
        detected = datetime.fromisoformat(annotations[Annotation.CHANGE_DETECTED]).astimezone(UTC)
        age = now - (master.metadata.creation_timestamp or now)
        return max(
            settings.snapshot_interval - age.total_seconds(),
            settings.collection_time - (now - detected).total_seconds(),
            0,
        )

    def _named_revisions(self) -> set[str]:
        return {binding.spec.resource_snapshot_name for binding in self._caches.bindings.owned_by(self._key)}


async def mark_latest(cache: Objects[S], snapshots: Iterable[S], latest: S | None) -> None:
    """Oldest first, so that two are never marked at once."""
    for snapshot in snapshots:
        if is_latest(snapshot) != (snapshot is latest):
            labels = snapshot.metadata.labels | {Label.LATEST: str(snapshot is latest).lower()}
            await cache.set_metadata(snapshot, labels=labels)
