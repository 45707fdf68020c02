"""The demo's story: start a fleet, place two apps, spread a third, and show what the clusters themselves then say."""

from importlib.resources import files
from time import monotonic

import yaml

from apis.conditions import current
from apis.placement import ClusterResourcePlacement
from apis.spread import ReplicaSpread
from fleethub.local.agents import HUB_AGENT
from fleethub.local.applying import apply_all
from fleethub.local.demo import tables
from fleethub.local.directory import FleetDirectory
from fleethub.local.fleet import start_fleet
from fleethub.local.members import HUB, first_members
from fleethub.local.terminal import Terminal
from kube.client import Client, connect
from kube.connection import Credentials
from kube.resource import DEPLOYMENTS, Json, Key, path

MEMBERS = first_members(3)
APPS = {
    "storefront": "PickAll: storefront runs on every member",
    "checkout": "PickN: checkout runs on 2 members in different zones, preferring more nodes",
}
SPREAD, SCALED_TO = Key("even-spread", "web"), 10


async def run_demo(directory: FleetDirectory, terminal: Terminal, *, keep: bool) -> None:
    await start_fleet(directory, MEMBERS, report=terminal.step)
    try:
        await _tour(directory, terminal)
    except BaseException:
        directory.stop()
        raise
    if keep:
        terminal.how_to_use(directory, MEMBERS)
    else:
        directory.stop()
        terminal.say("\nThe fleet is stopped. `fleethub demo --keep` leaves it running for you to explore.")


async def _tour(directory: FleetDirectory, terminal: Terminal) -> None:
    async with connect(Credentials(directory.kubeconfig, HUB)) as hub:
        terminal.heading("The members, as their agents report them")
        terminal.table(*await tables.members(hub))
        for app, story in APPS.items():
            terminal.heading(story)
            seconds = await _place(directory, hub, app)
            terminal.table(*await tables.decisions(hub, app))
            terminal.say(f"Available on every picked member after {seconds:.1f} s.", "green")
        terminal.heading("What arrived, read from each member's own API server")
        terminal.table(*await tables.arrivals(directory, MEMBERS, APPS))
        await _show_spread(directory, terminal, hub)
    terminal.say("The control planes are real. The nodes are simulated, so no container runs.", "dim")


async def _show_spread(directory: FleetDirectory, terminal: Terminal, hub: Client) -> None:
    async def is_ready() -> bool:
        replicas = (await hub.read(path(DEPLOYMENTS, *SPREAD)))["spec"]["replicas"]
        status = ReplicaSpread.model_validate(await hub.read(path(ReplicaSpread.api, *SPREAD))).status
        return bool(status.ready_replicas == replicas)

    async def show(story: str) -> None:
        terminal.heading(story)
        await directory.process(HUB_AGENT).until("make the spread's replicas ready", is_ready)
        terminal.table(*await tables.shares(directory, hub, SPREAD))

    await apply_all(hub, _manifests("even-spread.yaml"))
    await show("ReplicaSpread: one Deployment's replicas, divided evenly between the zones")
    await hub.merge(DEPLOYMENTS, SPREAD, {"spec": {"replicas": SCALED_TO}}, "scale")
    await show(f"After scaling the hub's copy to {SCALED_TO}")


async def _place(directory: FleetDirectory, hub: Client, app: str) -> float:
    """The seconds until the app is available."""

    async def is_available() -> bool:
        placement = ClusterResourcePlacement.model_validate(
            await hub.read(path(ClusterResourcePlacement.api, name=app))
        )
        found = current(placement.status.conditions, "ClusterResourcePlacementAvailable", placement.metadata.generation)
        return found is not None and found.status == "True"

    started = monotonic()
    await apply_all(hub, [*_manifests(f"{app}-app.yaml"), *_manifests(f"{app}-placement.yaml")])
    await directory.process(HUB_AGENT).until(f"make {app} available", is_available)
    return monotonic() - started


def _manifests(name: str) -> list[Json]:
    return list(yaml.safe_load_all((files("fleethub.local.demo") / "manifests" / name).read_text()))
