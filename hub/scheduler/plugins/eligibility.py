from hub.scheduler.cluster import Cluster, Standing
from hub.scheduler.framework import Plugin, Rejection, Request


class Eligibility(Plugin):
    """Keeps a placement off clusters that are not joined, reporting and healthy."""

    def filter(self, policy: Request, cluster: Cluster) -> Rejection | None:
        if cluster.standing is Standing.ELIGIBLE:
            return None
        return Rejection(cluster.standing.value, passing=cluster.standing.outage)
