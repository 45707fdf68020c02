"""ReplicaSpreads, and readings of what they divide. Workloads and their spreads are named web."""

from contextlib import ExitStack, aclosing, contextmanager

from e2e.harness import condition, eventually
from e2e.harness.loop import entered, in_background, run
from e2e.objects import CRP, obj
from kube.client import connect
from kube.resource import path

SPREAD = "ReplicaSpread"


def spread(namespace, kind="Deployment", api_version="apps/v1", name="web", **spec):
    target = {"apiVersion": api_version, "kind": kind, "name": "web"}
    return obj("fleethub.dev/v1alpha1", SPREAD, name, namespace, spec={"targetRef": target, **spec})


def on_members(caps):
    """The Subsets policy, with a subset for each member in order."""
    subsets = [
        {"name": member, "clusterSelector": {"matchLabels": {"kubernetes-fleet.io/member-name": member}}}
        | ({} if cap is None else {"maxReplicas": cap})
        for member, cap in caps.items()
    ]
    return {"policy": "Subsets", "subsets": subsets}


def status_of(hub, namespace):
    return hub.get(SPREAD, "web", namespace)["status"]


def until_ready(hub, namespace, replicas):
    """Waits until that many are ready and none is left to move. Returns the shares by cluster."""

    def ready():
        stored = hub.get(SPREAD, "web", namespace)
        status = stored["status"]
        assert condition(stored, "Ready").get("status") == "True", status
        assert (status["replicas"], status["readyReplicas"]) == (replicas, replicas), status
        return {entry["clusterName"]: entry["replicas"] for entry in status["placements"]}

    return eventually(ready, 60)


def until_reason(hub, namespace, type_, reason, name="web"):
    """Returns the condition's message."""

    def message():
        found = condition(hub.get(SPREAD, name, namespace), type_)
        assert found.get("reason") == reason, found
        return found["message"]

    return eventually(message)


def on_each(fleet, kind, namespace, read):
    """What `read` makes of the workload, for each member that has it."""
    stored = {name: member.get(kind, "web", namespace) for name, member in fleet.members.items()}
    return {name: read(workload) for name, workload in stored.items() if workload}


def counts(fleet, namespace, kind="Deployment", field="replicas"):
    return on_each(fleet, kind, namespace, lambda workload: workload["spec"][field])


def until_equal(read, expected):
    def equal():
        assert read() == expected

    eventually(equal, 60)


@contextmanager
def removed_afterwards(fleet, *namespaces):
    """Each namespace has a placement of the same name."""
    try:
        yield
    finally:
        for name in namespaces:
            fleet.hub.delete(CRP, name)
            fleet.hub.delete("Namespace", name)


@contextmanager
def watching(fleet, kind, namespace, on_event):
    """Awaits `on_event(member, event, clients)` for each change on any member, from now on."""

    async def watch(name, resource, since):
        async with aclosing(clients[name].watch(resource, namespace, {"resourceVersion": since})) as events:
            async for event in events:
                assert event["type"] != "ERROR", event
                if event["type"] != "BOOKMARK":
                    await on_event(name, event, clients)

    with ExitStack() as stack:
        clients = {name: stack.enter_context(entered(connect(it.credentials))) for name, it in fleet.members.items()}
        for name, member in fleet.members.items():
            resource = member.resource(kind)
            since = run(clients[name].read(path(resource, namespace)))["metadata"]["resourceVersion"]
            stack.enter_context(in_background(watch(name, resource, since)))
        yield
