"""The reconcile of one Work, and its removal from the member."""

from collections import defaultdict
from collections.abc import Iterable

from apis.cluster import InternalMemberCluster
from apis.names import Annotation, Finalizer, member_namespace
from apis.work import AppliedWork, Work
from kube.client import Client
from kube.controller import Controller, itself
from kube.errors import KubeError
from kube.objects import Objects, key
from kube.resource import NAMESPACES, Key
from kube.store import Change
from kube.tasks import run_together
from member_agent.applier.claims import Claims
from member_agent.applier.leftovers import Leftovers
from member_agent.applier.member import Member
from member_agent.applier.work import WorkMemory, WorkPass

WORKERS = 5
GATHER_SECONDS = 0.05


class Applier:
    def __init__(self, name: str, hub: Client, member: Client, memberships: Objects[InternalMemberCluster]) -> None:
        self._hub, self._memberships = hub, memberships
        self._membership = Key(namespace := member_namespace(name), name)
        self.works = Objects(hub, Work.api, Work.model_validate, namespace=namespace)
        self.applied_works = Objects(member, AppliedWork.api, AppliedWork.model_validate)
        self._memories: dict[Key, WorkMemory] = defaultdict(WorkMemory)
        self._controller = controller = Controller("work", self._reconcile, workers=WORKERS)
        self._member = Member(member, lambda work: controller.queue.add_after(work, GATHER_SECONDS))
        controller.watch(self.works, itself)
        controller.watch(self.applied_works, lambda change: [Key(namespace, change.key.name)], gather=GATHER_SECONDS)
        controller.watch(memberships, self._all_if_state_changed)

    async def run(self) -> None:
        controller = self._controller.run(after=(self.works, self.applied_works, self._memberships))
        await run_together(controller, self.works.run(), self.applied_works.run(), self._member.run())

    def _all_if_state_changed(self, change: Change[InternalMemberCluster]) -> Iterable[Key]:
        before, after = (each.spec.state if each else None for each in (change.old, change.new))
        return self.works.keys() if before != after else ()

    async def _reconcile(self, work_key: Key) -> float | None:
        work, membership = self.works.get(work_key), self._memberships.get(self._membership)
        state = membership.spec.state if membership else None
        if work and not work.deleting and state == "Join":
            await self.works.add_finalizers(work, [Finalizer.WORK])
            return await WorkPass(self._member, self.works, self.applied_works, work, self._memories[work_key]).run()
        # A Work that vanishes without our finalizer being asked, as when the member is deleted, takes nothing with it.
        self._memories.pop(work_key, None)
        self._member.watch(work_key, ())
        held = work and Finalizer.WORK in work.metadata.finalizers
        if work and held and (state == "Leave" or (state == "Join" and await self._remove(work))):
            await self.works.drop_finalizers(work, [Finalizer.WORK])
        return None

    async def _remove(self, work: Work) -> bool:
        """Whether all is done on the member. Its garbage collector removes what the AppliedWork owns."""
        applied_work = self.applied_works.get(Key("", work.name))
        if applied_work and not applied_work.deleting:
            if not await self._deletion_is_meant(work):
                return True
            claims = Claims(self._member, self.works, work)
            leftovers = Leftovers(self._member, self.applied_works, claims, applied_work.as_owner())
            for entry in (*applied_work.status.applied_resources, *applied_work.status.pending_resources):
                if claims.claimants(entry):
                    await leftovers.let_go(entry)
            abandon = work.metadata.annotations.get(Annotation.ABANDON) == "true"
            await self.applied_works.remove(applied_work, "Orphan" if abandon else "Foreground")
        return Key("", work.name) not in self.applied_works

    async def _deletion_is_meant(self, work: Work) -> bool:
        """A Work is also deleted when its member leaves or its namespace goes. Caches may not know that yet."""
        namespace = await self._hub.get(NAMESPACES, Key("", work.metadata.namespace))
        if not namespace or namespace["metadata"].get("deletionTimestamp"):
            return False
        membership = await self._hub.get(InternalMemberCluster.api, self._membership)
        if not membership:
            raise KubeError("the InternalMemberCluster is missing, so nothing is deleted until it is back")
        stored = await self._hub.get(Work.api, key(work))
        return membership["spec"]["state"] == "Join" and bool(stored and stored["metadata"]["uid"] == work.metadata.uid)
