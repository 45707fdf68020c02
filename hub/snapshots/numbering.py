"""What both kinds of snapshot share: their numbers, their marks and how long they are kept."""

import re
from collections.abc import Collection, Iterable

from apis.meta import ObjectMeta, Stored
from apis.names import Label
from apis.placement import Placement


def number(text: str | None) -> int:
    """-1 for what is no number, which makes a snapshot with a damaged label the oldest."""
    return int(text) if text and text.isdecimal() else -1


def is_latest(snapshot: Stored) -> bool:
    return snapshot.metadata.labels.get(Label.LATEST) == "true"


def next_index(existing: Iterable[int], names_in_use: Iterable[str]) -> int:
    """Never one that a binding still names: it would take new content for what it already has."""
    named = (int(match[1]) for name in names_in_use if (match := re.search(r"-([0-9]+)(-snapshot)?$", name)))
    return max((*existing, *named), default=-1) + 1


def expired(indexes: Collection[int], limit: int, in_use: Collection[int]) -> list[int]:
    """The oldest indexes beyond the limit that are not in use."""
    return sorted(index for index in indexes if index not in in_use)[: max(len(indexes) - limit, 0)]


def snapshot_metadata(
    placement: Placement, name: str, labels: dict[str, str], annotations: dict[str, str]
) -> ObjectMeta:
    return ObjectMeta(
        name=name,
        namespace=placement.metadata.namespace,
        labels={Label.PLACEMENT: placement.name} | labels,
        annotations=annotations,
        owner_references=(placement.as_owner(controller=True, blocking=True),),
    )
