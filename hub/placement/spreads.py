"""A placement's ReplicaSpreads: finds them, and writes their statuses and the autoscaler's number of clusters."""

from collections.abc import Iterator

from apis.meta import now
from apis.placement import Placement
from apis.spread import ReplicaSpread
from hub.caches import in_namespace
from hub.placement.shared import Hub
from hub.selection.inventory import Topic
from hub.selection.select import Selection
from hub.snapshots.resources import Content
from hub.spread.inputs import Spreads, spreads_of
from hub.spread.stage import Spreading
from hub.spread.status import spread_status
from hub.spread.targets import spreads_by_target
from hub.spread.validation import Problem
from kube.objects import key


def spread_topic(namespace: str) -> Topic:
    return Topic(namespace, ReplicaSpread.api.group, ReplicaSpread.api.kind)


def find_spreads(
    hub: Hub, placement: Placement, selection: Selection, selected: Content, previous: Content | None
) -> Spreads:
    def found() -> Iterator[tuple[ReplicaSpread, bool]]:
        for namespace in sorted(selection.namespaces):
            for _, spread in sorted(spreads_by_target(hub.caches.spreads.owned_by(in_namespace(namespace))).items()):
                carrier = hub.carriers.carrier(spread)
                yield spread, not isinstance(carrier, Problem) and key(carrier) == key(placement)

    spreads = list(found())
    return spreads_of(spreads, selected, previous, hub.settings.spread_policy) if spreads else Spreads()


async def report_spreads(hub: Hub, placement: Placement, spreads: Spreads, spreading: Spreading) -> None:
    scaling, policy = spreading.scaling, placement.spec.policy
    # A refused placement has no divisions, and is decided on a policy snapshot that may lack the user's last edit.
    if spreading.divisions and scaling and policy and scaling.clusters != policy.number_of_clusters:
        await _set_number_of_clusters(hub, placement, scaling.clusters)
    for spread, problem in spreads.wrong:
        await hub.carriers.report(spread, problem)
    for division in spreading.divisions:
        spread = division.workload.spread
        status = spread_status(division, scaling.slack if scaling else None, scaling is not None, now())
        if status != spread.status:
            await hub.caches.spreads.set_status(spread, status.to_json())


async def _set_number_of_clusters(hub: Hub, placement: Placement, number: int) -> None:
    placements = hub.caches.family(key(placement)).placements
    stored = placements.latest(placement)
    if stored.metadata.generation == placement.metadata.generation:
        fields = {
            "/metadata/resourceVersion": stored.metadata.resource_version,
            "/spec/policy/numberOfClusters": number,
        }
        await placements.update(stored, fields)
        hub.events.record(placement.api, placement, "ClustersRescaled", f"Its spreads need {number} clusters")
