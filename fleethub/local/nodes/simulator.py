"""Takes one cluster's Pods through their lives: binds them, reports on them, and finishes deleting them."""

from collections.abc import Iterator

from apis.meta import now
from fleethub.local.nodes.pod_status import awaits_removal, bound_status, same_but_for_times, unschedulable_status
from fleethub.local.nodes.scheduling import finished, pick_node
from kube.client import Client, connect
from kube.connection import Credentials
from kube.controller import Controller, itself
from kube.errors import ApiError
from kube.informer import Informer
from kube.resource import NODES, PODS, Json, Key, key_of, path
from kube.store import Change
from kube.tasks import run_together


async def simulate_nodes(credentials: Credentials) -> None:
    async with connect(credentials, "fleethub-nodes") as client:
        await NodeSimulator(client).run()


class NodeSimulator:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._nodes: Informer[Json] = Informer(client, NODES, dict)
        self._pods: Informer[Json] = Informer(client, PODS, dict)

    async def run(self) -> None:
        controller = Controller("pods", self._reconcile, workers=1)  # a second could give away the same room
        controller.watch(self._pods, itself)
        controller.watch(self._pods, self._unbound_if_room_freed)
        controller.watch(self._nodes, lambda _: self._unbound())
        await run_together(self._nodes.run(), self._pods.run(), controller.run(after=(self._nodes, self._pods)))

    def _unbound(self) -> Iterator[Key]:
        return (key_of(pod) for pod in self._pods.values() if not pod["spec"].get("nodeName"))

    def _unbound_if_room_freed(self, change: Change[Json]) -> Iterator[Key]:
        if change.new is None or finished(change.new):
            yield from self._unbound()

    async def _reconcile(self, key: Key) -> None:
        pod = self._pods.get(key)
        try:
            if pod and pod["metadata"].get("deletionTimestamp"):
                await self._finish_deleting(pod)
            elif pod and not finished(pod) and not pod["spec"].get("schedulingGates"):
                await self._advance(pod)
        except ApiError as error:
            if not error.missing:
                raise

    async def _advance(self, pod: Json) -> None:
        bound = pod["spec"].get("nodeName") or await self._bind(pod)
        status = bound_status(pod, now()) if bound else unschedulable_status(now())
        if not same_but_for_times(status, pod["status"]):
            fields = {f"/status/{name}": value for name, value in status.items()}
            await self._pods.set_fields(key_of(pod), pod["metadata"]["uid"], fields, "status")

    async def _bind(self, pod: Json) -> bool:
        node = pick_node(pod, self._nodes.values(), self._pods.values())
        if node:
            binding = {"metadata": {"name": pod["metadata"]["name"]}, "target": {"kind": "Node", "name": node}}
            await self._client.create_subresource(PODS, key_of(pod), "binding", binding)
        return node is not None

    async def _finish_deleting(self, pod: Json) -> None:
        if awaits_removal(pod):
            options = {"gracePeriodSeconds": 0, "preconditions": {"uid": pod["metadata"]["uid"]}}
            await self._client.request("DELETE", path(PODS, *key_of(pod)), body=options)
