"""All that a decision about one placement rests on."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from apis.binding import Binding
from apis.placement import Placement
from apis.pods import Amounts
from apis.snapshots import PolicySnapshot
from hub.scheduler.cluster import Cluster
from hub.snapshots.resources import Revision
from hub.spread.inputs import Spreads
from hub.works.record import WorkRecord


@dataclass(frozen=True)
class Observed:
    placement: Placement
    policy: PolicySnapshot
    latest: Revision | None
    revisions: Mapping[str, Revision]
    """By name: the latest, and those that bindings name."""
    fleet: Mapping[str, Cluster]
    bindings: Collection[Binding]
    works: Collection[WorkRecord]
    spreads: Spreads = field(default_factory=Spreads)
    promised: Mapping[str, Amounts] = field(default_factory=dict)
    """By cluster: free resources that other placements' spreads have claimed."""
    listening_since: datetime | None = None
    """Since when the hub has heard most of the fleet without a break."""
