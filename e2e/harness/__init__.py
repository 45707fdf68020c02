"""What end-to-end tests are written on. Every call is synchronous; the fixtures are in e2e/conftest.py."""

from e2e.harness.agent import AgentProcess
from e2e.harness.cluster import Cluster
from e2e.harness.fleet import Fleet
from e2e.harness.waiting import condition, eventually

__all__ = ["AgentProcess", "Cluster", "Fleet", "condition", "eventually"]
