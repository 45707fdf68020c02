"""Lets go of objects that a Work placed and no longer wants. It deletes only what this Work alone owns."""

from collections.abc import Mapping
from dataclasses import dataclass

from apis.conditions import Verdict
from apis.meta import OwnerReference
from apis.model import Json
from apis.work import AppliedResource, AppliedWork
from kube.errors import KubeError, Unreachable
from kube.objects import Objects
from kube.resource import Key, Resource, key_of
from member_agent.applier.claims import Claims, applied_work_for
from member_agent.applier.member import Member
from member_agent.applier.ownership import owners_of, owns

# Removing takes a moment. What takes longer is reported, and looked at again this often.
PATIENCE_SECONDS = 5


@dataclass(frozen=True)
class Leftovers:
    member: Member
    applied_works: Objects[AppliedWork]
    claims: Claims
    owner: OwnerReference

    async def let_go(self, it: AppliedResource) -> str | None:
        """Hand the object to a Work that wants it, or leave it to its other owners, or else delete it.

        Returns why it is still there, if it is.
        """
        try:
            if not (found := await self.hand_over(it)):
                return None
            resource, live = found
            metadata = live["metadata"]
            if metadata.get("deletionTimestamp"):
                return _held_by(live)
            held = await self.member.client.delete(resource, key_of(live), uid=metadata["uid"])
        except KubeError as error:
            return str(error)
        return _held_by(held) if held else None

    async def hand_over(self, it: AppliedResource) -> tuple[Resource, Json] | None:
        """Returns the object if it is still this Work's, because nobody else has or wants it."""
        if not (found := await self.owned(it)):
            return None
        resource, live = found
        if live["metadata"].get("deletionTimestamp") or not (owners := await self._next_owners(it, live)):
            return found
        fields = {"/metadata/resourceVersion": live["metadata"]["resourceVersion"], "/metadata/ownerReferences": owners}
        await self.member.client.set_fields(resource, key_of(live), fields)
        return None

    async def owned(self, it: AppliedResource) -> tuple[Resource, Json] | None:
        """The object, if it exists and is still this Work's."""
        if not self.member.discovery.preferred(it.group, it.kind):
            await self.member.rediscover()
        resource = self.member.discovery.preferred(it.group, it.kind)
        if resource is None and it.group in self.member.discovery.stale_groups:
            raise Unreachable(f"the API group {it.group} does not answer")
        live = await self.member.client.get(resource, Key(it.namespace, it.name)) if resource else None
        return (resource, live) if resource and live and owns(self.owner, live) else None

    async def _next_owners(self, it: AppliedResource, live: Json) -> list[Json]:
        owners = [reference for reference in owners_of(live) if reference["uid"] != self.owner.uid]
        for work in self.claims.claimants(it)[:1]:
            heir = await applied_work_for(work, self.applied_works)
            if not heir.deleting and not owns(heir.as_owner(), live):
                owners.append(heir.as_owner(blocking=True).to_json())
        return owners


def removal_blocked(causes: Mapping[AppliedResource, str]) -> Verdict:
    """The objects in a namespace come before the namespace, which only waits for them."""
    ordered = sorted(causes, key=lambda it: (not it.namespace, it.identity))
    more = f" (and {len(ordered) - 3} more)" if len(ordered) > 3 else ""
    return Verdict(
        "Removed", "False", "RemovalBlocked", "; ".join(f"{it}: {causes[it][:512]}" for it in ordered[:3]) + more
    )


def _held_by(live: Json) -> str:
    if finalizers := live["metadata"].get("finalizers"):
        return f"it is held by the finalizers {', '.join(finalizers)}"
    conditions = (live.get("status") or {}).get("conditions") or ()
    causes = [it.get("message", "") for it in conditions if live["kind"] == "Namespace" and it["status"] == "True"]
    return ". ".join(causes) or "it is being deleted"
