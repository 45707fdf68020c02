"""Finds the override snapshots that a placement's pass needs."""

from collections.abc import Iterable, Iterator

from apis.overrides import Override, OverrideSnapshot
from apis.placement import Placement
from hub.caches import Caches
from hub.overrides.matching import concerns
from hub.overrides.snapshots import current_snapshot, parent_label
from hub.snapshots.resources import Content
from kube.resource import Key


def overrides_for(
    caches: Caches, placement: Placement, contents: Iterable[Content]
) -> Iterator[tuple[Override, OverrideSnapshot | None]]:
    """Each override that reaches into one of these contents, with its snapshot unless that is yet to be made."""
    contents = list(contents)
    for family in caches.families:
        for override in family.overrides.values():
            namespace = override.metadata.namespace
            if not override.deleting and any(concerns(override.spec, namespace, placement, it) for it in contents):
                snapshots = family.override_snapshots.owned_by(Key(namespace, parent_label(override.name)))
                yield override, current_snapshot(override, snapshots)


def snapshots_named(caches: Caches, names: Iterable[tuple[str, str]]) -> dict[tuple[str, str], OverrideSnapshot]:
    found = ((key, caches.family(key).override_snapshots.get(key)) for key in map(Key._make, set(names)))
    return {key: snapshot for key, snapshot in found if snapshot}
