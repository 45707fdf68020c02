"""One run: join simulated members, place on all of them, then kill the hub and start it again."""

import signal
from collections.abc import Callable
from time import monotonic

from apis.binding import ClusterResourceBinding
from apis.conditions import current
from apis.placement import ClusterResourcePlacement
from bench import workload
from bench.figures import Figures, placement_writes
from fleethub.local.agents import Agent
from fleethub.local.applying import apply_all
from fleethub.local.directory import FleetDirectory
from fleethub.local.fleet import start_fleet
from fleethub.local.members import HUB
from fleethub.local.request_counts import RequestCounts, read_request_counts, samples
from fleethub.local.simulated_members import SimulatedMembers
from kube.client import Client, connect
from kube.connection import Credentials
from kube.informer import Informer
from kube.resource import Json
from kube.tasks import in_background

# Longer than any delay with which the hub gathers changes.
QUIET_SECONDS = 5
PLACEMENT_CONTROLLER = "placement"


async def measure(directory: FleetDirectory, members: int, placements: int, report: Callable[[str], None]) -> Figures:
    await start_fleet(directory, (), report=report)
    try:
        async with connect(Credentials(directory.kubeconfig, HUB), "bench") as client:
            simulated, hub = SimulatedMembers(client), Agent.of_hub(directory)
            async with in_background(simulated.run()):
                report(f"Joining {members} simulated members")
                await simulated.add({f"sim-{number:03}": {} for number in range(1, members + 1)})
                await hub.process.until("join the members", simulated.all_joined)
                return await _Run(client, hub, members, placements).measure(report)
    finally:
        directory.stop()


class _Run:
    def __init__(self, client: Client, hub: Agent, members: int, placements: int) -> None:
        self._client, self._hub, self._members = client, hub, members
        self._names = [f"app-{number:03}" for number in range(1, placements + 1)]

    async def measure(self, report: Callable[[str], None]) -> Figures:
        await apply_all(self._client, (obj for name in self._names for obj in workload.app(name)))
        before = await self._counts_once_quiet()
        report(f"Placing {len(self._names)} apps on every member")
        seconds = await self._place()
        placed = await self._counts_once_quiet()
        bindings = await self._client.items(ClusterResourceBinding.api, metadata_only=True)
        report("Killing the hub and starting it again")
        await self._restart()
        restarted = await self._counts_once_quiet()
        return Figures(len(bindings), seconds, placed - before, await self._reconciles(), restarted - placed)

    async def _place(self) -> float:
        """The seconds until every placement is available on every member."""
        placements = Informer(self._client, ClusterResourcePlacement.api, _available_on)

        async def all_available() -> bool:
            return sum(placements.values()) == len(self._names) * self._members

        async with in_background(placements.run()):
            started = monotonic()
            for name in self._names:
                await self._client.create(ClusterResourcePlacement.api, workload.placement(name))
            await self._hub.process.until("make every placement available", all_available)
            return monotonic() - started

    async def _restart(self) -> None:
        """Silence proves nothing until the new process has looked at every placement."""

        async def reconciled_all() -> bool:
            return await self._reconciles() >= len(self._names) and await self._hub_is_idle()

        self._hub.process.stop(signal.SIGKILL)
        self._hub.start()
        await self._hub.until_ready()
        await self._hub.process.until("reconcile every placement", reconciled_all)

    async def _counts_once_quiet(self) -> RequestCounts:
        """Late writes belong to the step that caused them."""
        counts, read_at = await read_request_counts(self._client), monotonic()

        async def quiet() -> bool:
            nonlocal counts, read_at
            if monotonic() - read_at < QUIET_SECONDS:
                return False
            earlier, counts, read_at = counts, await read_request_counts(self._client), monotonic()
            return not placement_writes(counts - earlier).total and await self._hub_is_idle()

        await self._hub.process.until("stop writing", quiet)
        return counts

    async def _reconciles(self) -> int:
        """Of placements, without an error, by the hub's current process."""
        _, metrics = await self._hub.fetch("/metrics")
        return sum(
            int(count)
            for labels, count in samples(metrics, "fleet_workload_reconcile_total")
            if labels["controller"] == PLACEMENT_CONTROLLER and labels["result"] in ("success", "requeue_after")
        )

    async def _hub_is_idle(self) -> bool:
        _, metrics = await self._hub.fetch("/metrics")
        gauges = ("workqueue_depth", "fleet_workload_active_workers")
        return not any(value for gauge in gauges for _, value in samples(metrics, gauge))


def _available_on(stored: Json) -> int:
    """On how many clusters, once that is all that it picked."""
    placement = ClusterResourcePlacement.model_validate(stored)
    found = current(placement.status.conditions, "ClusterResourcePlacementAvailable", placement.metadata.generation)
    return placement.status.clusters.available if found and found.status == "True" and placement.status.clusters else 0
