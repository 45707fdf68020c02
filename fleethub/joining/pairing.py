"""Checks that a name, a hub and a member cluster belong together, before anything is written or deleted."""

from dataclasses import dataclass

from apis.cluster import MemberCluster
from fleethub.joining.errors import JoinError
from fleethub.joining.objects import AGENT, CREDENTIAL, HUB_UID, MEMBER_UID, SECRETS, annotation
from kube.client import Client
from kube.discovery import require_kinds
from kube.resource import DEPLOYMENTS, NAMESPACES, Json, Key, path


@dataclass(frozen=True)
class Pairing:
    hub_uid: str
    member_uid: str
    foreign_agent: bool
    """The member runs an agent that is not of our Helm release, so its values are unknown."""


async def stored_member(hub: Client, name: str) -> MemberCluster | None:
    stored = await hub.get(MemberCluster.api, Key("", name))
    return MemberCluster.model_validate(stored) if stored else None


async def require_hub(hub: Client) -> None:
    await require_kinds(hub, [MemberCluster.api], "install the hub-agent chart there, or check --hub-context", 1)


async def check_pairing(name: str, hub: Client, member: Client) -> Pairing:
    agent = await member.get(DEPLOYMENTS, AGENT)
    foreign = agent is not None and annotation(agent, "meta.helm.sh/release-name") != AGENT.name
    pairing = Pairing(await _cluster_uid(hub), await _cluster_uid(member), foreign)
    other_name = _member_name(agent)
    if other_name not in (None, name):
        raise JoinError(f"this cluster already runs the agent of {other_name}: check the name and --member-context")
    if annotation(await member.get(SECRETS, CREDENTIAL), HUB_UID) not in (None, pairing.hub_uid):
        raise JoinError(
            "this cluster has joined another hub: check --hub-context, or first leave that hub. "
            f"If it is gone, delete the Secret {CREDENTIAL} on the member"
        )
    if annotation(await hub.get(MemberCluster.api, Key("", name)), MEMBER_UID) not in (None, pairing.member_uid):
        raise JoinError(
            f"{name} is the name of another cluster: check the name and --member-context. "
            f"If that cluster is gone, run `fleethub leave {name}` without --member-context"
        )
    return pairing


async def _cluster_uid(client: Client) -> str:
    return str((await client.read(path(NAMESPACES, name="kube-system")))["metadata"]["uid"])


def _member_name(deployment: Json | None) -> str | None:
    containers = deployment["spec"]["template"]["spec"]["containers"] if deployment else ()
    variables = (variable for container in containers for variable in container.get("env", ()))
    return next((each.get("value") for each in variables if each["name"] == "FLEETHUB_NAME"), None)
