"""The scheduler's view of all members, kept up to date from the cache, and what each change to it concerns."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import NamedTuple

from apis.cluster import MemberCluster
from apis.meta import now
from hub.scheduler.cluster import Cluster, Standing
from kube.resource import Key
from kube.store import Change, Store


class FleetTopic(NamedTuple):
    """One cluster's coming and going, or one property on any cluster. With neither: who qualifies at all."""

    cluster: str = ""
    property: str = ""


class Fleet:
    def __init__(self, members: Store[MemberCluster]) -> None:
        self._members = members
        self._clusters: dict[str, Cluster] = {}
        self._next_expiry: datetime | None = None

    def clusters(self, at: datetime) -> Mapping[str, Cluster]:
        """Turning ineligible moves nothing, so it needs no timer: it is noticed here."""
        if self._next_expiry and at > self._next_expiry:
            self._next_expiry = None
            for name, cluster in self._clusters.items():
                member = self._members.get(Key("", name)) if cluster.eligible_until else None
                self._keep(Cluster.of(member, at) if member else cluster)
        return dict(self._clusters)

    def take_in(self, change: Change[MemberCluster]) -> list[FleetTopic]:
        name = change.key.name
        before = self._clusters.pop(name, None)
        if change.new:
            self._keep(Cluster.of(change.new, now()))
        elif change.key in self._members:
            self._keep(Cluster(name, before.labels if before else {}, standing=Standing.UNREADABLE))
        return list(_concerned(name, before, self._clusters.get(name)))

    def _keep(self, cluster: Cluster) -> None:
        self._clusters[cluster.name] = cluster
        if cluster.eligible_until and (not self._next_expiry or cluster.eligible_until < self._next_expiry):
            self._next_expiry = cluster.eligible_until


def _concerned(name: str, old: Cluster | None, new: Cluster | None) -> Iterator[FleetTopic]:
    if not old or not new or old.standing is not new.standing:
        yield from (FleetTopic(), FleetTopic(cluster=name))
        return
    if (old.labels, old.taints, old.namespaces) != (new.labels, new.taints, new.namespaces):
        yield FleetTopic()
    yield from (FleetTopic(property=changed) for changed, _ in old.properties.items() ^ new.properties.items())
