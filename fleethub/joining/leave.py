"""Undoes a join. What was placed on the member stays there."""

from collections.abc import Callable
from contextlib import AsyncExitStack

from apis.cluster import MemberCluster
from apis.conditions import find
from fleethub.charts.helm import Helm
from fleethub.joining import objects
from fleethub.joining.objects import SECRETS
from fleethub.joining.pairing import check_pairing, require_hub, stored_member
from fleethub.joining.release import Release
from fleethub.joining.waiting import until_clear
from kube.client import Client, connect
from kube.connection import Credentials
from kube.resource import LEASES, SERVICE_ACCOUNTS, Key


async def leave(
    name: str, hub_access: Credentials, member_access: Credentials | None, timeout: float, report: Callable[[str], None]
) -> bool:
    """Whether there was anything to undo. The agent and its credential go last, since it must confirm."""
    async with AsyncExitStack() as stack:
        hub = await stack.enter_async_context(connect(hub_access))
        await require_hub(hub)
        if member_access is None:
            return await _leave_hub(hub, name, timeout, report)
        member, release = await stack.enter_async_context(connect(member_access)), Release(Helm(member_access))
        await check_pairing(name, hub, member)
        installed = bool(await release.values())
        registered = await _leave_hub(hub, name, timeout, report)
        if installed:
            report("Uninstalling its agent")
            await release.uninstall()
            await member.delete(LEASES, objects.AGENT_LEASE)
        if objects.annotation(await member.get(SECRETS, objects.CREDENTIAL), objects.HUB_UID):
            await member.delete(SECRETS, objects.CREDENTIAL)
        return registered or installed


async def _leave_hub(hub: Client, name: str, timeout: float, report: Callable[[str], None]) -> bool:
    async def still_there() -> str | None:
        if (stored := await stored_member(hub, name)) is None:
            return None
        ready = find(stored.status.conditions, "ReadyToJoin")
        if ready is None or ready.status == "True":
            return "the hub agent does not answer: check that it runs, then run this command again"
        return f"{ready.message}. The hub gives a silent agent its forceDeleteWaitTime: run this command again later"

    registered = await stored_member(hub, name) is not None
    if registered:
        report(f"Removing {name} from the hub")
        await hub.delete(MemberCluster.api, Key("", name))
        await until_clear(still_there, timeout, f"{name} has not left")
    has_account = await hub.get(SERVICE_ACCOUNTS, objects.account_key(name)) is not None
    await hub.delete(SECRETS, objects.token_key(name))
    await hub.delete(SERVICE_ACCOUNTS, objects.account_key(name))
    return registered or has_account
