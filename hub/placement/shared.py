"""What the passes over all placements share."""

from dataclasses import dataclass

from hub.caches import Caches
from hub.carriers import Carriers
from hub.catalog import Catalog
from hub.fleet import Fleet
from hub.promises import Promises
from hub.scheduler.framework import Framework
from hub.settings import Settings
from kube.client import Client
from kube.events import Recorder
from kube.interests import Interests
from kube.resource import Key
from kube.turns import Turns


@dataclass(frozen=True)
class Hub:
    client: Client
    caches: Caches
    catalog: Catalog
    fleet: Fleet
    carriers: Carriers
    promises: Promises
    framework: Framework
    events: Recorder
    settings: Settings
    selection_interests: Interests[Key]
    fleet_interests: Interests[Key]
    override_users: Interests[Key]
    """The placements that have a cluster for an override snapshot."""
    turns: Turns
    """For writing to clusters. More at once would only queue in the API server, where a new placement must wait."""
