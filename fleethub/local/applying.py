"""Applies manifests of any kinds that a cluster serves, in order."""

from collections.abc import Iterable

from fleethub.local.errors import LocalFleetError
from kube.client import Client
from kube.discovery import discover
from kube.resource import Json


async def apply_all(client: Client, manifests: Iterable[Json]) -> None:
    served = await discover(client)
    for manifest in manifests:
        group, _, version = manifest["apiVersion"].rpartition("/")
        kind = served.find(group, version, manifest["kind"])
        if kind is None:
            raise LocalFleetError(f"{client.connection.host} does not serve {manifest['kind']}: install its CRD")
        await client.apply(kind, manifest)
