"""From a binding and its revision to its Works."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from apis.binding import Binding
from apis.counts import count_path
from apis.hashing import digest
from apis.meta import ObjectMeta
from apis.model import Json
from apis.names import Annotation, Finalizer, Label, member_namespace
from apis.strategy import ApplyStrategy
from apis.work import Work, WorkSpec
from hub.snapshots.resources import Part, Revision
from hub.spread.share import Share, annotation_of, shares_in
from hub.spread.workload import id_of, with_share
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
        kept = {name: value for name, value in stored.metadata.annotations.items() if name != Annotation.SHARES}
        if (annotations := kept | self.annotations) != stored.metadata.annotations:
            changes["/metadata/annotations"] = annotations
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


Rendered = dict[Hashable, Sequence[Part]]


class Renderer:
    """Renders each variant of a revision once, however many clusters get it and however many passes ask."""

    def __init__(self, revisions: Mapping[str, Revision], earlier: Rendered) -> None:
        self._revisions, self._earlier = revisions, earlier
        self.rendered: Rendered = {}

    def render(self, binding: Binding) -> list[WantedWork] | None:
        """None if the binding's revision is gone."""
        revision = self._revisions.get(binding.spec.resource_snapshot_name)
        if revision is None:
            return None
        shares = {workload: share.as_sent() for workload, share in shares_in(binding.metadata).items()}
        variant = revision.content.digest, *((name, share.replicas, share.start) for name, share in shares.items())
        if variant not in self.rendered:
            self.rendered[variant] = self._earlier.get(variant) or _parts(revision, shares)
        return [_work(binding, revision, index, part, shares) for index, part in enumerate(self.rendered[variant])]


def _parts(revision: Revision, shares: Mapping[str, Share]) -> Sequence[Part]:
    parts = revision.content.parts
    return [Part([with_share(obj, shares) for obj in part.objects]) for part in parts] if shares else parts


def _work(binding: Binding, revision: Revision, index: int, part: Part, shares: Mapping[str, Share]) -> WantedWork:
    placement, namespace = binding.metadata.labels[Label.PLACEMENT], binding.metadata.namespace
    base = f"{namespace}.{placement}" if namespace else placement
    labels = {Label.PLACEMENT: placement, Label.BINDING: binding.name, Label.WORK_RESOURCE_INDEX: str(revision.index)}
    if namespace:
        labels[Label.PLACEMENT_NAMESPACE] = namespace
    held = {id_of(obj) for obj in part.objects if count_path(obj)} if shares else set()
    annotations = {
        Annotation.WORK_SNAPSHOT: revision.name,
        Annotation.CLUSTER_OVERRIDES_HASH: _NO_OVERRIDES,
        Annotation.OVERRIDES_HASH: _NO_OVERRIDES,
        **annotation_of({workload: share for workload, share in shares.items() if workload in held}),
    }
    name = f"{base}-{index - 1}" if index else f"{base}-work"
    return WantedWork(member_namespace(binding.cluster), name, labels, annotations, part, binding.spec.apply_strategy)
