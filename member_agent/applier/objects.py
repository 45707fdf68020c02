"""Applies one manifest. It writes only if the manifest or the member's object has changed since the last time."""

from dataclasses import dataclass, replace
from time import monotonic

from apis.meta import OwnerReference
from apis.model import Json
from apis.strategy import ApplyStrategy
from apis.work import ManifestIdentifier
from kube.errors import ApiError
from kube.resource import Key, Resource
from member_agent.applier.availability import availability
from member_agent.applier.claims import Claims
from member_agent.applier.manifests import Manifest, fingerprint
from member_agent.applier.member import Identity, Member
from member_agent.applier.ownership import objection, only_we_manage, other_owners, owners_of, owns
from member_agent.applier.replicas import count_replicas
from member_agent.applier.report import APPLIED, Outcome

# Another controller may keep changing a field that we set. After this many repairs in a row we make one a while.
QUICK_REPAIRS = 5
REPAIR_SECONDS = 10


@dataclass(frozen=True)
class Applied:
    """What is remembered of an object that was applied."""

    request: tuple[str, str, ApplyStrategy]
    """The manifest's digest, the owner's uid and the strategy."""
    version: str
    fingerprint: str
    outcome: Outcome
    repairs: int = 0
    repaired_at: float = 0


@dataclass
class ObjectApplier:
    """For one pass over one Work."""

    member: Member
    claims: Claims
    owner: OwnerReference
    strategy: ApplyStrategy
    memory: dict[Identity, Applied]
    postponed: bool = False

    async def apply(self, manifest: Manifest) -> Outcome:
        """Raises if the member cannot be reached: that says nothing about this manifest."""
        it = manifest.identifier
        resource = await self.member.resource(it)
        if resource is None:
            message = (
                f"The member does not serve {it.kind} in {manifest.raw.get('apiVersion')}: install or place its CRD"
            )
            return Outcome.failed(it, "DecodingErred", message)
        it = it.model_copy(update={"resource": resource.plural})
        if resource.namespaced and not it.namespace:
            return Outcome.failed(it, "DecodingErred", f"A {it.kind} needs metadata.namespace")
        key, identity = Key(it.namespace if resource.namespaced else "", it.name), self.member.identity(it)
        request = manifest.digest, self.owner.uid, self.strategy
        known = self.memory.get(identity)
        known = known if known and known.request == request else None
        if known and known.version == self.member.watched_version(resource, key):
            return replace(known.outcome, identifier=it)

        try:
            live = await self.member.client.get(resource, key)
        except ApiError as error:
            await self._forget_kind_if_gone(error)
            return Outcome.failed(it, "FailedToFindObjInMemberCluster", str(error))
        if known and live and fingerprint(live) == known.fingerprint and not live["metadata"].get("deletionTimestamp"):
            self.memory[identity] = replace(known, version=_version(live), outcome=await self._outcome(it, live))
            return self.memory[identity].outcome
        repairs = known.repairs if known and monotonic() - known.repaired_at < 2 * REPAIR_SECONDS else 0
        if known and live and repairs >= QUICK_REPAIRS and monotonic() - known.repaired_at < REPAIR_SECONDS:
            self.postponed = True
            return await self._outcome(it, live)

        written = await self._write(manifest, it, resource, key, live)
        if isinstance(written, Outcome):
            self.memory.pop(identity, None)
            return written
        applied = Applied(request, _version(written), fingerprint(written), await self._outcome(it, written))
        if known:
            repaired = not live or fingerprint(live) != applied.fingerprint
            applied = replace(
                applied, repairs=repairs + repaired, repaired_at=monotonic() if repaired else known.repaired_at
            )
        self.memory[identity] = applied
        return applied.outcome

    async def _write(
        self, manifest: Manifest, it: ManifestIdentifier, resource: Resource, key: Key, live: Json | None
    ) -> Json | Outcome:
        client, body = self.member.client, manifest.body(self.owner)
        generation = live["metadata"].get("generation", 0) if live else 0
        try:
            if live:
                others = other_owners(
                    live, self.owner, lambda name: any(w.name == name for w in self.claims.claimants(it))
                )
                if refusal := objection(live, self.owner, others, self.strategy):
                    return Outcome.failed(it, *refusal, generation)
                if len(others) + owns(self.owner, live) < len(owners_of(live)):
                    await set_owners(self.member, resource, key, live, [*others, self.owner.to_json()])
                body["metadata"]["uid"] = live["metadata"]["uid"]  # so that we write to the object that we judged
            return await client.apply(resource, body, force=self.strategy.forced or bool(live and only_we_manage(live)))
        except ApiError as error:
            return Outcome.failed(it, "ManifestApplyFailed", manifest.redact(str(error)), generation)

    async def _outcome(self, it: ManifestIdentifier, live: Json) -> Outcome:
        metadata, replicas = live["metadata"], await count_replicas(self.member.client, live)
        return Outcome(it, APPLIED, availability(live), metadata["uid"], metadata.get("generation", 0), replicas)

    async def _forget_kind_if_gone(self, error: ApiError) -> None:
        if error.code == 404:
            await self.member.rediscover()


async def set_owners(member: Member, resource: Resource, key: Key, live: Json, owners: list[Json]) -> None:
    fields = {"/metadata/resourceVersion": _version(live), "/metadata/ownerReferences": owners}
    await member.client.set_fields(resource, key, fields)


def _version(live: Json) -> str:
    return str(live["metadata"]["resourceVersion"])
