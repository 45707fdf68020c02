"""From a binding and its revision to its Works."""

from dataclasses import dataclass

from apis.binding import Binding
from apis.hashing import digest
from apis.meta import ObjectMeta
from apis.model import Json
from apis.names import Annotation, Finalizer, Label, member_namespace
from apis.strategy import ApplyStrategy
from apis.work import Work, WorkSpec
from hub.snapshots.resources import Part, Revision
from hub.works.record import WorkRecord

_NO_OVERRIDES = digest(None)


@dataclass(frozen=True, slots=True)
class WantedWork:
    namespace: str
    name: str
    labels: dict[str, str]
    annotations: dict[str, str]
    part: Part
    strategy: ApplyStrategy | None

    def has_spec_of(self, stored: WorkRecord) -> bool:
        return (stored.digest, stored.strategy) == (self.part.digest, self.strategy)

    def changes_to(self, stored: WorkRecord) -> Json:
        """The fields to write, by JSON pointer. Metadata that others added is kept."""
        changes: Json = {} if self.has_spec_of(stored) else {"/spec": self._spec()}
        if not self.labels.items() <= stored.metadata.labels.items():
            changes["/metadata/labels"] = stored.metadata.labels | self.labels
        if not self.annotations.items() <= stored.metadata.annotations.items():
            changes["/metadata/annotations"] = stored.metadata.annotations | self.annotations
        return changes

    def to_json(self) -> Json:
        metadata = ObjectMeta(
            name=self.name,
            namespace=self.namespace,
            labels=self.labels,
            annotations=self.annotations,
            finalizers=(Finalizer.WORK,),  # the agent's, set here to save it a write
        )
        return Work(metadata=metadata).to_json() | {"spec": self._spec()}

    def _spec(self) -> Json:
        return WorkSpec(apply_strategy=self.strategy).to_json() | {"workload": {"manifests": self.part.objects}}


def render(binding: Binding, revision: Revision) -> list[WantedWork]:
    placement, namespace = binding.metadata.labels[Label.PLACEMENT], binding.metadata.namespace
    base = f"{namespace}.{placement}" if namespace else placement
    labels = {Label.PLACEMENT: placement, Label.BINDING: binding.name, Label.WORK_RESOURCE_INDEX: str(revision.index)}
    if namespace:
        labels[Label.PLACEMENT_NAMESPACE] = namespace
    annotations = {
        Annotation.WORK_SNAPSHOT: revision.name,
        Annotation.CLUSTER_OVERRIDES_HASH: _NO_OVERRIDES,
        Annotation.OVERRIDES_HASH: _NO_OVERRIDES,
    }
    return [
        WantedWork(
            member_namespace(binding.cluster),
            f"{base}-work" if subindex < 0 else f"{base}-{subindex}",
            labels,
            annotations,
            part,
            binding.spec.apply_strategy,
        )
        for subindex, part in enumerate(revision.content.parts, start=-1)
    ]
