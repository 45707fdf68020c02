"""`python -m bench.scheduling`: the scheduler alone, picking 100 clusters with a topology spread and a sorter."""

import random
import sys
from time import process_time

from apis.names import Property
from fleethub.local.members import ZONE_LABEL
from fleethub.local.terminal import Terminal
from hub.scheduler import Cluster, Request
from hub.scheduler.framework import Framework
from hub.scheduler.plugins import BUILT_IN
from hub.scheduler.schedule import schedule

PICKS, ZONES, RUNS = 100, 10, 15
MOST_MILLISECONDS_AT_1000 = 20
_CPU = f"{Property.RESOURCE_PREFIX}available-cpu"


def milliseconds(size: int) -> float:
    """The median CPU time of a pass that has no picks yet."""
    chance = random.Random(0)
    clusters = (
        Cluster(f"m{number}", {ZONE_LABEL: f"z{number % ZONES}"}, properties={_CPU: f"{chance.randrange(10**6)}m"})
        for number in range(size)
    )
    fleet = {cluster.name: cluster for cluster in clusters}
    term = {"weight": 100, "preference": {"propertySorter": {"name": _CPU, "sortOrder": "Descending"}}}
    policy = Request.model_validate(
        {
            "placementType": "PickN",
            "numberOfClusters": PICKS,
            "topologySpreadConstraints": [{"topologyKey": ZONE_LABEL}],
            "affinity": {"clusterAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": [term]}},
        }
    )
    times = []
    for _ in range(RUNS):
        started = process_time()
        picks = schedule(Framework(BUILT_IN), policy, "policy-0", fleet, ()).picks
        times.append((process_time() - started) * 1000)
        assert len(picks) == PICKS
    return sorted(times)[RUNS // 2]


def main() -> None:
    figures = {size: milliseconds(size) for size in (1_000, 3_000, 10_000)}
    rows = ((f"{size:,}", f"{spent:.1f}", f"{spent * 1000 / size:.1f}") for size, spent in figures.items())
    Terminal().table(("Clusters", "ms", "microseconds per cluster"), rows)
    if figures[1_000] > MOST_MILLISECONDS_AT_1000:
        sys.exit(f"bench: scheduling 1,000 clusters takes more than {MOST_MILLISECONDS_AT_1000} ms")


main()
