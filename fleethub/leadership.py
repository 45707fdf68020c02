"""Whether a hub agent leads. Without one every status stands still, and still looks well."""

from datetime import datetime

from apis.meta import now
from apis.names import HUB_LEASE, SYSTEM_NAMESPACE
from kube.client import Client
from kube.errors import ApiError
from kube.resource import LEASES, Json, Key


async def missing_leader(hub: Client) -> str | None:
    try:
        return lapse_of(await hub.get(LEASES, Key(SYSTEM_NAMESPACE, HUB_LEASE)), now())
    except ApiError:  # many who read placements may not read the Lease
        return None


def lapse_of(lease: Json | None, at: datetime) -> str | None:
    """A hub may run without a Lease. Twice its duration allows for a hand-over, and for our own clock."""
    spec = lease.get("spec", {}) if lease else {}
    if "renewTime" not in spec:
        return None
    seconds = (at - datetime.fromisoformat(spec["renewTime"])).total_seconds()
    if seconds <= 2 * spec.get("leaseDurationSeconds", 0):
        return None
    return (
        f"no hub agent has led for {seconds:.0f} s, so statuses are stale: "
        f"see `kubectl get pods -n {SYSTEM_NAMESPACE}` on the hub"
    )
