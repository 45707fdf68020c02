"""What an operator can set about the hub. Times are in seconds."""

from dataclasses import dataclass

from apis.spread import SpreadPolicy
from hub.scheduler.framework import Plugin
from hub.selection.rules import PropagationRules


@dataclass(frozen=True)
class Settings:
    unhealthy_threshold: float
    force_delete_wait: float
    snapshot_interval: float
    collection_time: float
    propagation: PropagationRules
    plugins: tuple[Plugin, ...]
    spread_policy: SpreadPolicy
    profile_namespace: str | None
    """Where ClusterProfiles are kept. None exports none."""
