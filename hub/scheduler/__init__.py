"""Picks clusters for a policy. Pure: the same input always gives the same picks.

The names exported here are all that a plugin needs.
"""

from hub.scheduler.cluster import Cluster
from hub.scheduler.framework import Balance, Mismatch, Plugin, Rejection, Request, Term

__all__ = ["Balance", "Cluster", "Mismatch", "Plugin", "Rejection", "Request", "Term"]
