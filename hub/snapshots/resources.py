"""Resource snapshots. One revision is stored as a group: a master, and more parts if it is large."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from apis.envelopes import is_envelope
from apis.hashing import digest, encode
from apis.kinds import family_in
from apis.meta import Stored
from apis.model import Json
from apis.names import Annotation, Label
from apis.placement import Placement
from apis.reports import ResourceIdentifier
from apis.snapshots import BaseResourceSnapshot, ResourceSnapshotSpec
from hub.selection.order import identify, is_manifest, position
from hub.snapshots.numbering import number, snapshot_metadata

PART_BYTES = 800 * 1024
PART_OBJECTS = 1000  # a Work's status has an entry for each, and must fit too
MAX_OBJECT_BYTES = 1_500_000  # etcd takes 1.5 MiB


@dataclass(frozen=True)
class Part:
    """The objects of one snapshot, which become one Work on each cluster."""

    objects: Sequence[Json]


@dataclass(frozen=True)
class Content:
    parts: Sequence[Part]

    @classmethod
    def of(cls, objects: Iterable[Json]) -> "Content":
        parts: list[list[Json]] = [[]]
        room = PART_BYTES
        for obj in sorted(objects, key=position):
            size = len(encode(obj))
            if parts[-1] and (size > room or len(parts[-1]) == PART_OBJECTS):
                parts.append([])
                room = PART_BYTES
            parts[-1].append(obj)
            room -= size
        return cls([Part(objects) for objects in parts])

    @property
    def objects(self) -> list[Json]:
        return [obj for part in self.parts for obj in part.objects]

    @cached_property
    def digest(self) -> str:
        return digest({"selectedResources": self.objects})

    @cached_property
    def identifiers(self) -> tuple[ResourceIdentifier, ...]:
        return tuple(map(identify, self.objects))

    @cached_property
    def envelopes(self) -> list[Json]:
        return [obj for obj, it in zip(self.objects, self.identifiers, strict=True) if is_envelope(it.group, it.kind)]

    @cached_property
    def unpacked_identifiers(self) -> list[ResourceIdentifier]:
        """Of what members get: the content of each envelope stands in its place."""
        inside = (identify(obj) for envelope in self.envelopes for obj in envelope["data"].values() if is_manifest(obj))
        return [*(it for it in self.identifiers if not is_envelope(it.group, it.kind)), *inside]


@dataclass(frozen=True)
class Revision:
    name: str
    index: int
    content: Content


@dataclass(frozen=True)
class Group:
    """The stored snapshots of one revision, known by their metadata."""

    index: int
    snapshots: Sequence[Stored]
    """The master first, then the others in order."""

    @property
    def master(self) -> Stored:
        return self.snapshots[0]

    @property
    def digest(self) -> str | None:
        """None if the master is gone."""
        return self.master.metadata.annotations.get(Annotation.RESOURCE_HASH)

    @property
    def complete(self) -> bool:
        return len(self.snapshots) == number(self.master.metadata.annotations.get(Annotation.SNAPSHOT_COUNT))


def groups_of(snapshots: Iterable[Stored]) -> list[Group]:
    """Oldest first."""
    by_index: dict[int, list[Stored]] = {}
    for snapshot in sorted(snapshots, key=lambda each: number(each.metadata.annotations.get(Annotation.SUBINDEX))):
        by_index.setdefault(number(snapshot.metadata.labels.get(Label.RESOURCE_INDEX)), []).append(snapshot)
    return [Group(index, members) for index, members in sorted(by_index.items())]


def new_resource_snapshots(placement: Placement, index: int, content: Content) -> Iterator[BaseResourceSnapshot]:
    """The master first."""
    for subindex, part in enumerate(content.parts, start=-1):
        name, labels = f"{placement.name}-{index}-{subindex}", {Label.RESOURCE_INDEX: str(index)}
        annotations = {Annotation.SUBINDEX: str(subindex)}
        if subindex < 0:
            name, labels = f"{placement.name}-{index}-snapshot", labels | {Label.LATEST: "true"}
            annotations = {
                Annotation.RESOURCE_HASH: content.digest,
                Annotation.SNAPSHOT_COUNT: str(len(content.parts)),
                Annotation.ENVELOPE_COUNT: str(len(content.envelopes)),
            }
        yield family_in(placement.metadata.namespace).resource_snapshot(
            metadata=snapshot_metadata(placement, name, labels, annotations),
            spec=ResourceSnapshotSpec(selected_resources=tuple(part.objects)),
        )
