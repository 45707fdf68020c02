"""One run against a hub. It sees only the API server and the hub's process, so any hub of this API can be measured."""

import asyncio
import signal
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from time import monotonic

from apis.kinds import CLUSTER_SCOPED
from apis.placement import ClusterResourcePlacement
from apis.work import Work
from bench import workload
from bench.figures import Figures
from bench.floor import Floor
from bench.meters import cpu_seconds, peak_megabytes
from fleethub.local.applying import apply_all
from fleethub.local.processes import Process
from fleethub.local.request_counts import RequestCounts, read_request_counts
from fleethub.local.simulated_members import SimulatedMembers
from kube.client import Client
from kube.errors import KubeError
from kube.informer import Informer
from kube.resource import Json, Key
from kube.tasks import in_background

# Longer than any delay with which our hub gathers changes.
QUIET_SECONDS = 5
BUSY_CPU_SHARE = 0.25
LONGEST_STEP_SECONDS = 3600
BULK_PLACEMENTS = 50


@dataclass
class Scenario:
    client: Client
    hub: Process
    command: Sequence[str]
    members: int
    placements: int
    report: Callable[[str], None]

    def __post_init__(self) -> None:
        self._available = Informer(self.client, ClusterResourcePlacement.api, _is_available)
        self._peak = 0.0

    async def measure(self, floor: Floor) -> Figures:
        simulated = SimulatedMembers(self.client)
        self.hub.start(self.command)
        async with in_background(simulated.run(), self._available.run()):
            self.report(f"Joining {self.members} simulated members")
            await simulated.add(workload.members(self.members))
            await self._until(simulated.all_joined, every=3)
            names = map(workload.name_of, range(self.placements + 3))
            await apply_all(self.client, (obj for name in names for obj in workload.app(name)))
            return await self._measure(floor)

    async def _measure(self, floor: Floor) -> Figures:
        before, count = await self._counts_once_quiet(), self.placements
        self.report(f"Placing {count} apps on {workload.PICKS} members each")
        cpu, started, behind_bulk = cpu_seconds(self.hub), monotonic(), None
        await self._create(range(count))
        if count >= BULK_PLACEMENTS:
            behind_bulk = await self._timed(count + 2)
        await self._until_available(range(count))
        seconds, cpu = monotonic() - started, cpu_seconds(self.hub) - cpu
        placed = await self._counts_once_quiet()
        bindings = len(await self.client.items(CLUSTER_SCOPED.binding.api, metadata_only=True))

        self.report("Placing one more")
        for_one = await self._timed(count)
        await self._counts_once_quiet()
        self.report("Killing the hub, and placing one more")
        older, started = await self._versions(), monotonic()
        self._restart()
        await self._timed(count + 1)
        after_kill = monotonic() - started
        at_rest = await self._counts_once_quiet()
        rewritten = len(older - await self._versions())
        self.report("Killing the hub at rest")
        self._restart()
        restarted = await self._counts_once_quiet() - at_rest
        peak = max(self._peak, peak_megabytes(self.hub))
        return Figures(
            floor, bindings, seconds, behind_bulk, cpu, placed - before, for_one, after_kill, rewritten, restarted, peak
        )

    async def _timed(self, number: int) -> float:
        started = monotonic()
        await self._create([number])
        await self._until_available([number])
        return monotonic() - started

    async def _create(self, numbers: Sequence[int]) -> None:
        for number in numbers:
            await self.client.create(ClusterResourcePlacement.api, workload.placement(number, self.members))

    async def _until_available(self, numbers: Sequence[int]) -> None:
        async def available() -> bool:
            return all(self._available.get(Key("", workload.name_of(number))) for number in numbers)

        await self._until(available, every=0.02)

    def _restart(self) -> None:
        self._peak = max(self._peak, peak_megabytes(self.hub))
        self.hub.stop(signal.SIGKILL)
        self.hub.start(self.command)

    async def _versions(self) -> set[tuple[str, str]]:
        family = CLUSTER_SCOPED
        kinds = (family.placement, family.policy_snapshot, family.resource_snapshot, family.binding, Work)
        listed = [item for kind in kinds for item in await self.client.items(kind.api, metadata_only=True)]
        return {(item["metadata"]["uid"], item["metadata"]["resourceVersion"]) for item in listed}

    async def _counts_once_quiet(self) -> RequestCounts:
        """Late writes belong to the step that caused them, and a hub that is still busy may yet write."""
        counts, cpu = await read_request_counts(self.client), cpu_seconds(self.hub)

        async def quiet() -> bool:
            nonlocal counts, cpu
            await asyncio.sleep(QUIET_SECONDS)
            before, used = counts, cpu_seconds(self.hub) - cpu
            counts, cpu = await read_request_counts(self.client), cpu + used
            return not (counts - before).writes().without_pulses().total and used < BUSY_CPU_SHARE * QUIET_SECONDS

        await self._until(quiet, every=0)
        return counts

    async def _until(self, reached: Callable[[], Awaitable[bool]], *, every: float) -> None:
        deadline = monotonic() + LONGEST_STEP_SECONDS
        while not await reached():
            if not self.hub.running or monotonic() > deadline:
                raise KubeError(f"the hub has stopped, or makes no progress: see {self.hub.log}")
            await asyncio.sleep(every)


def _is_available(placement: Json) -> bool:
    status = placement.get("status", {})
    stages = {condition["type"]: condition["status"] for condition in status.get("conditions", ())}
    return (
        stages.get("ClusterResourcePlacementAvailable") == "True" and len(status["placementStatuses"]) == workload.PICKS
    )
