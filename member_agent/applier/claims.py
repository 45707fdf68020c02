"""Which Work wants which object. An object that moves from one Work to another is handed over, never re-created."""

from functools import cached_property

from apis.conditions import current
from apis.meta import ObjectMeta
from apis.names import Label
from apis.work import AppliedWork, AppliedWorkSpec, ManifestIdentifier, Work
from kube.objects import Objects
from kube.resource import Key
from member_agent.applier.manifests import manifests_of
from member_agent.applier.member import Identity, Member


class Claims:
    """The claims of all Works but one. It is made for one pass, and reads the Works only if it is asked."""

    def __init__(self, member: Member, works: Objects[Work], asking: str) -> None:
        self._member, self._works, self._asking = member, works, asking

    @cached_property
    def _claimants(self) -> dict[Identity, list[Work]]:
        claimants: dict[Identity, list[Work]] = {}
        for work in (work for work in self._others() if not work.only_compares):
            for manifest in manifests_of(work):
                claimants.setdefault(self._member.identity(manifest.identifier), []).append(work)
        return claimants

    def claimants(self, it: ManifestIdentifier) -> list[Work]:
        return self._claimants.get(self._member.identity(it), [])

    def settled(self, asking: Work) -> bool:
        """False while the hub is between the Works of one revision: an object dropped here may yet appear there."""
        index = asking.metadata.labels.get(Label.WORK_RESOURCE_INDEX)
        siblings = (work for work in self._others() if _binding_of(work) == _binding_of(asking))
        return all(work.metadata.labels.get(Label.WORK_RESOURCE_INDEX) == index for work in siblings)

    def tenant(self, it: ManifestIdentifier) -> Work | None:
        """For a Namespace: a Work that has objects in it, which deleting it would take along."""
        if not _is_namespace(it):
            return None
        return next((works[0] for (_, _, namespace, _), works in self._claimants.items() if namespace == it.name), None)

    def houses_the_asker(self, it: ManifestIdentifier) -> bool:
        """Whether it is a Namespace in which the asking Work itself still wants objects."""
        own = (work for work in self._works.values() if work.name == self._asking and not work.deleting)
        manifests = (manifest for work in own for manifest in manifests_of(work))
        return _is_namespace(it) and any(manifest.identifier.namespace == it.name for manifest in manifests)

    def yet_to_look(self, it: ManifestIdentifier) -> Work | None:
        """A Work that wants the object and has not had a pass since."""
        waiting = (
            work
            for work in self.claimants(it)
            if not current(work.status.conditions, "Applied", work.metadata.generation)
        )
        return next(waiting, None)

    def _others(self) -> list[Work]:
        return [work for work in self._works.values() if not work.deleting and work.name != self._asking]


def _is_namespace(it: ManifestIdentifier) -> bool:
    return (it.group, it.kind) == ("", "Namespace")


def _binding_of(work: Work) -> tuple[str, str]:
    """Placements of one name in two namespaces have bindings of one name. A hand-written Work stands alone."""
    labels = work.metadata.labels
    return labels.get(Label.PLACEMENT_NAMESPACE, ""), labels.get(Label.BINDING) or f"/{work.name}"


async def applied_work_for(work: Work, applied_works: Objects[AppliedWork]) -> AppliedWork:
    """An existing one is reused, which is how a member that rejoins keeps its objects."""
    key = Key("", work.name)
    while (applied := applied_works.get(key)) is None:
        spec = AppliedWorkSpec(work_name=work.name, work_namespace=work.metadata.namespace)
        await applied_works.create(AppliedWork(metadata=ObjectMeta(name=work.name), spec=spec).to_json())
    return applied
