"""Lets go of objects that a Work placed and no longer wants. It deletes only what this Work alone owns."""

from dataclasses import dataclass

from apis.meta import OwnerReference
from apis.work import AppliedResource, AppliedWork
from kube.errors import Unreachable
from kube.objects import Objects
from kube.resource import Key
from member_agent.applier.claims import Claims, applied_work_for
from member_agent.applier.member import Member
from member_agent.applier.objects import set_owners
from member_agent.applier.ownership import owners_of, owns


@dataclass(frozen=True)
class Leftovers:
    member: Member
    applied_works: Objects[AppliedWork]
    claims: Claims
    owner: OwnerReference

    async def let_go(self, it: AppliedResource) -> None:
        """Hand the object to a Work that wants it, or leave it to its other owners, or else delete it."""
        if not self.member.discovery.preferred(it.group, it.kind):
            await self.member.rediscover()
        resource, key = self.member.discovery.preferred(it.group, it.kind), Key(it.namespace, it.name)
        if resource is None and it.group in self.member.discovery.stale_groups:
            raise Unreachable(f"the API group {it.group} does not answer")
        live = await self.member.client.get(resource, key) if resource else None
        if not (resource and live and owns(self.owner, live)) or live["metadata"].get("deletionTimestamp"):
            return
        owners = [reference for reference in owners_of(live) if reference["uid"] != self.owner.uid]
        for work in self.claims.claimants(it)[:1]:
            heir = await applied_work_for(work, self.applied_works)
            if not heir.deleting and not owns(heir.as_owner(), live):
                owners.append(heir.as_owner(blocking=True).to_json())
        if owners:
            await set_owners(self.member, resource, key, live, owners)
        else:
            await self.member.client.delete(resource, key, uid=live["metadata"]["uid"])
