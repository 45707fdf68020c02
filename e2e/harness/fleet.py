"""A fleet, as a test sees it. Where its clusters come from is the business of its provider alone."""

from collections.abc import Mapping
from dataclasses import dataclass

from e2e.harness.agent import AgentProcess
from e2e.harness.cluster import Cluster
from e2e.harness.loop import run
from e2e.harness.pods import AgentPods
from e2e.harness.waiting import eventually
from fleethub.local.simulated_members import SimulatedMembers

JOIN_SECONDS = 120


@dataclass(frozen=True)
class Fleet:
    hub: Cluster
    members: dict[str, Cluster]
    hub_process: AgentProcess | AgentPods
    agents: Mapping[str, AgentProcess | AgentPods]
    """By member."""

    @property
    def processes(self) -> list[AgentProcess | AgentPods]:
        return [self.hub_process, *self.agents.values()]


@dataclass(frozen=True)
class HubOnlyFleet(Fleet):
    simulated: SimulatedMembers

    def simulate(self, members: int | Mapping[str, dict[str, str]]) -> list[str]:
        """Join simulated members, given as labels by name or as a number of sim-001, sim-002, ... Returns the names."""
        if isinstance(members, int):
            members = {f"sim-{number:03}": {} for number in range(1, members + 1)}
        run(self.simulated.add(members))
        eventually(lambda: run(self.simulated.all_joined()), JOIN_SECONDS)
        return list(members)
