"""Picks clusters for a policy. Pure: the same input always gives the same picks.

The names exported here are all that a plugin needs.
"""

from hub.scheduler.cluster import Cluster
from hub.scheduler.framework import Balance, Plugin, Rejection, Request

__all__ = ["Balance", "Cluster", "Plugin", "Rejection", "Request"]
