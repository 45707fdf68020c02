from hub.scheduler.cluster import Cluster, Standing
from hub.scheduler.framework import Plugin, Rejection, Request


class Eligibility(Plugin):
    """Keeps a placement off clusters that are not joined, reporting and healthy."""

    def filter(self, policy: Request, cluster: Cluster) -> Rejection | None:
        standing = cluster.standing
        if standing is Standing.ELIGIBLE and cluster.trouble and (policy.cautious or policy.fresh):
            standing = Standing.SILENT if cluster.trouble.silent else Standing.UNHEALTHY
        if standing is Standing.ELIGIBLE:
            return None
        return Rejection(standing.value, passing=standing.outage and not policy.fresh)
