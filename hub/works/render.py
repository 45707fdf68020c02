"""From a binding and its release to its Works."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import orjson

from apis.binding import Binding
from apis.counts import count_path
from apis.hashing import digest, fitted
from apis.meta import ObjectMeta
from apis.model import Json
from apis.names import Annotation, Finalizer, Label, member_namespace
from apis.overrides import OverrideSnapshot
from apis.reports import NamespacedName
from apis.strategy import ApplyStrategy, ReportBackStrategy
from apis.work import Work, WorkSpec
from hub.observed import Observed
from hub.overrides.patching import OverrideError, overridden
from hub.release import Release
from hub.snapshots.resources import Revision
from hub.spread.share import Share, annotation_of, shares_in
from hub.spread.workload import id_of, with_share
from hub.works.bundles import Bundle, BundleError, bundles_of
from hub.works.record import WorkRecord


@dataclass(frozen=True, slots=True)
class WantedWork:
    namespace: str
    name: str
    labels: dict[str, str]
    annotations: dict[str, str]
    bundle: Bundle
    strategies: WorkSpec
    """The spec without its manifests."""

    def has_spec_of(self, stored: WorkRecord) -> bool:
        return stored.digest == self.bundle.digest and stored.strategies == self.strategies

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
        return self.strategies.to_json() | {"workload": {"manifests": self.bundle.objects}}


class Unrenderable(NamedTuple):
    """Why a binding's Works cannot be made. Those that exist are left as they are."""

    stage: str
    message: str
    source_gone: bool = False
    """A snapshot is missing. Works that were made from it are still right."""


Rendering = Sequence[WantedWork] | Unrenderable
Rendered = dict[Hashable, Sequence[Bundle]]


def release_annotations(binding: Binding) -> dict[str, str]:
    """What a Work says of the release that it was made from."""
    spec = binding.spec
    return {
        Annotation.WORK_SNAPSHOT: spec.resource_snapshot_name,
        Annotation.CLUSTER_OVERRIDES_HASH: _names_digest(spec.cluster_resource_override_snapshots),
        Annotation.OVERRIDES_HASH: _names_digest(spec.resource_override_snapshots),
    }


@lru_cache(maxsize=256)
def _names_digest(names: tuple[str | NamespacedName, ...]) -> str:
    return digest([name if isinstance(name, str) else name.to_json() for name in names] or None)


@lru_cache(maxsize=64)
def _strategies(apply: ApplyStrategy | None, back: ReportBackStrategy) -> WorkSpec:
    return WorkSpec(apply_strategy=apply, report_back_strategy=back if back.type == "Mirror" else None)


class Renderer:
    """Renders each variant of a revision once, however many clusters get it and however many passes ask."""

    def __init__(self, seen: Observed, earlier: Rendered) -> None:
        self._seen, self._earlier = seen, earlier
        self.rendered: Rendered = {}

    def render(self, binding: Binding, existing: Collection[WorkRecord] = ()) -> Rendering:
        release, seen = Release.of(binding), self._seen
        revision = seen.revisions.get(release.revision)
        if revision is None:
            return Unrenderable("WorkSynchronized", f"The resource snapshot {release.revision} is missing", True)
        if missing := [name for name in release.override_names if name not in seen.override_snapshots]:
            return Unrenderable("Overridden", f"The override snapshot {missing[0][1]} is missing", True)
        shares = {workload: share.as_sent() for workload, share in shares_in(binding.metadata).items()}
        try:
            bundles = self._bundles(binding.cluster, release, revision, shares)
            return [self._work(binding, revision, bundle, shares, existing) for bundle in bundles]
        except OverrideError as error:
            return Unrenderable("Overridden", str(error))
        except BundleError as error:
            return Unrenderable("WorkSynchronized", str(error))

    def _bundles(
        self, cluster: str, release: Release, revision: Revision, shares: Mapping[str, Share]
    ) -> Sequence[Bundle]:
        overrides: list[OverrideSnapshot] = [self._seen.override_snapshots[name] for name in release.override_names]
        live = self._seen.labels_of(cluster)
        labels = {} if not overrides else live if release.labels is None else orjson.loads(release.labels)
        variant = (
            revision.content.digest,
            *((name, share.replicas, share.start) for name, share in shares.items()),
            *((each.metadata.uid, each.name, cluster) for each in overrides),
            *labels.items(),
        )

        def adapt(obj: Json) -> Json | None:
            changed = overridden(obj, overrides, cluster, labels) if overrides else obj
            return with_share(changed, shares) if changed and shares else changed

        if variant not in self.rendered:
            self.rendered[variant] = self._earlier.get(variant) or bundles_of(revision.content, adapt)
        return self.rendered[variant]

    def _work(
        self,
        binding: Binding,
        revision: Revision,
        bundle: Bundle,
        shares: Mapping[str, Share],
        existing: Collection[WorkRecord],
    ) -> WantedWork:
        placement, namespace = self._seen.placement.name, binding.metadata.namespace
        base = binding.metadata.annotations.get(Annotation.WORK_PREFIX) or f"{namespace}.{placement}".lstrip(".")
        name = f"{base}-{bundle.suffix}"
        labels = {
            Label.PLACEMENT: placement,
            Label.BINDING: binding.name,
            Label.WORK_RESOURCE_INDEX: str(revision.index),
        }
        labels |= {Label.PLACEMENT_NAMESPACE: namespace} if namespace else {}
        held = {id_of(obj) for obj in bundle.objects if count_path(obj)} if shares else set()
        annotations = release_annotations(binding) | annotation_of({it: shares[it] for it in held & shares.keys()})
        if envelope := bundle.envelope:
            labels |= {Label.ENVELOPE_KIND: envelope.type, Label.ENVELOPE_NAME: fitted(envelope.name, 63)}
            labels |= {Label.ENVELOPE_NAMESPACE: envelope.namespace} if envelope.namespace else {}
            annotations |= {Annotation.ENVELOPE_NAME: envelope.name} if len(envelope.name) > 63 else {}
            name, *others = sorted(it.name for it in existing if it.envelope == envelope and not it.deleting) or [name]
            if others:
                raise BundleError(
                    f"The Works {name} and {others[0]} both hold the envelope {envelope.name}: delete one"
                )
        strategies = _strategies(binding.spec.apply_strategy, self._seen.placement.spec.strategy.report_back_strategy)
        return WantedWork(member_namespace(binding.cluster), name, labels, annotations, bundle, strategies)
