"""What a placement's reconcile keeps between passes. It only saves calls and writes: a restart may lose all of it."""

from dataclasses import dataclass, field

from apis.model import Json
from hub.placement.gather import Gather
from hub.selection.inventory import ServedKind
from hub.snapshots.resources import Content
from hub.works.render import Rendered

ObjectVersion = tuple[ServedKind, str, str, str]
"""Kind, namespace, name and resourceVersion."""


@dataclass
class Memory:
    edited_at: float = 0
    """When the placement last got a new spec or revision. The latest edit is served first."""
    objects: dict[ObjectVersion, Json | None] = field(default_factory=dict)
    """The selected objects as they travel."""
    selected: Content | None = None
    """Those objects together."""
    contents: dict[str, Content] = field(default_factory=dict)
    """The revisions in use, by their master's uid."""
    rendered: Rendered = field(default_factory=dict)
    mirrored: dict[tuple[str, ...], str] = field(default_factory=dict)
    """By object, a digest of the status that was last copied to it."""
    runs_seen: set[str] = field(default_factory=set)
    """The uids of the runs that are waiting for a revision to be made."""
    override_snapshots: Gather = field(default_factory=lambda: Gather(quiet=5, longest=5))
    edits: Gather = field(default_factory=lambda: Gather(quiet=0.3, longest=3))
    reports: Gather = field(default_factory=lambda: Gather(quiet=0.5, longest=3))
    passing_states: Gather = field(default_factory=lambda: Gather(quiet=3, longest=30))
