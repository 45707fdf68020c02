"""Fetches the content of selected objects and of revisions. The caches hold their metadata only."""

from collections.abc import Iterable

from apis.model import Json
from hub.placement.memory import Memory, ObjectVersion
from hub.selection.portable import portable
from hub.selection.select import Selection
from hub.snapshots.resources import Content, Group, Part, Revision
from kube.client import Client
from kube.objects import key
from kube.resource import Key, Kind, path
from kube.tasks import for_each

FETCHES_AT_ONCE = 8


async def selected_content(client: Client, selection: Selection, in_doubt: list[Json], memory: Memory) -> Content:
    versions = [(kind, entry.namespace, entry.name, entry.resource_version) for kind, entry in selection.found.values()]
    objects = {version: memory.objects[version] for version in versions if version in memory.objects}

    async def fetch(version: ObjectVersion) -> None:
        kind, namespace, name, _ = version
        obj = await client.get(kind, Key(namespace, name))
        objects[version] = portable(obj) if obj else None

    if missing := [version for version in versions if version not in objects]:
        await for_each(missing, fetch, at_once=FETCHES_AT_ONCE)
    unchanged = memory.selected if objects.keys() == memory.objects.keys() and not in_doubt else None
    content = unchanged or Content.of([*filter(None, objects.values()), *in_doubt])
    memory.objects, memory.selected = objects, None if in_doubt else content
    return content


async def revisions_of(client: Client, kind: Kind, groups: Iterable[Group], memory: Memory) -> dict[str, Revision]:
    """The complete ones among these groups, by name. All others are forgotten."""
    revisions, contents = {}, {}
    for group in (group for group in groups if group.complete):
        content = memory.contents.get(group.master.metadata.uid)
        if content is None and memory.selected and memory.selected.digest == group.digest:
            content = memory.selected
        if content is None:
            parts = [await client.read(path(kind, *key(snapshot))) for snapshot in group.snapshots]
            content = Content([Part(part["spec"]["selectedResources"]) for part in parts])
        contents[group.master.metadata.uid] = content
        revisions[group.master.name] = Revision(group.master.name, group.index, content)
    memory.contents = contents
    return revisions
