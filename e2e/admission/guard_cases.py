"""For each guard rail: a part of its message, and a write that only trusted callers may make."""

from collections.abc import Callable
from typing import NamedTuple

from apis.cluster import MemberCluster
from apis.names import Finalizer
from e2e.admission.objects import CRP, MEMBER, PLACEMENT_API, RP, manifest, renamed, with_spec
from e2e.admission.override_cases import BOTH, override, snapshot_of
from hub.membership import objects

LABELLED = {"metadata": {"labels": {"tier": "gold"}}}
REPORT = {"status": {"conditions": []}}
OWN_MEMBER_CLUSTER = "its own MemberCluster"
NO_WORKLOADS = "runs no workloads"


class Member(NamedTuple):
    cluster: dict
    namespace: dict
    role: dict
    role_binding: dict
    internal: dict
    work: dict


def provision(hub, name, identity):
    """What the hub agent would make for a member, and a Work."""
    stored = hub.apply(with_spec(MEMBER, name, {"identity": identity}))
    member = MemberCluster.model_validate(stored)
    makers = (objects.namespace, objects.role, objects.role_binding, objects.internal_member_cluster)
    made = [make(member) for make in makers]
    work = manifest(PLACEMENT_API, "Work", "app", made[0]["metadata"]["name"], spec={})
    hub.apply(*made, work)
    return Member(stored, *made, work)


class Guarded(NamedTuple):
    says: str
    write: Callable
    """Takes a Caller and a Member."""


def _work_metadata(says, **fields):
    return Guarded(says, lambda caller, member: caller.patch(member.work, {"metadata": fields}))


def _own(member):
    return [{"apiVersion": "v1", "kind": "Namespace", "name": "gone", "uid": member.cluster["metadata"]["uid"]}]


ACCOUNT = manifest("v1", "ServiceAccount", "guarded", "fleet-system")
SECRET = manifest("v1", "Secret", "guarded", "fleet-system")
PLACEMENTS = [with_spec(kind, "guarded", {}) for kind in (CRP, RP)]
_CRD = manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", "works.placement.kubernetes-fleet.io")
_BINDING = {"state": "Bound", "targetCluster": "a", "resourceSnapshotName": "a", "schedulingPolicySnapshotName": "a"}
_BINDING["clusterDecision"] = {"clusterName": "a", "selected": True, "reason": "picked"}
_RECORDS = [
    manifest(PLACEMENT_API, prefix + kind, "forged", namespace, spec=spec)
    for prefix, namespace in (("Cluster", ""), ("", "default"))
    for kind, spec in (
        ("ResourceBinding", _BINDING),
        ("ResourceSnapshot", {"selectedResources": []}),
        ("SchedulingPolicySnapshot", {"policyHash": "YQ=="}),
    )
]
_RECORDS += [snapshot_of(override(kind, "forged", {})) for kind in BOTH]
_RECORDS.append(
    manifest(
        PLACEMENT_API, f"{CRP}Status", "forged", "default", sourceStatus={}, lastUpdatedTime="2026-01-01T00:00:00Z"
    )
)

WORK_EDITS = {
    "work-spec": Guarded(
        "a Work's spec", lambda caller, member: caller.patch(member.work, {"spec": {"applyStrategy": {}}})
    ),
    "work-labels": _work_metadata("a Work's labels", labels={"a": "b"}),
    "work-annotations": _work_metadata("a Work's labels", annotations={"fleethub.dev/abandon": "true"}),
    "work-owners": Guarded(
        "a Work's labels",
        lambda caller, member: caller.patch(member.work, {"metadata": {"ownerReferences": _own(member)}}),
    ),
    "work-finalizers": _work_metadata("only the finalizer", finalizers=[Finalizer.WORK, "example.com/hold"]),
}

GUARDED = WORK_EDITS | {
    "create-work": Guarded("deletes Works", lambda caller, member: caller.create(renamed(member.work, "new"))),
    "delete-work": Guarded("deletes Works", lambda caller, member: caller.delete(member.work)),
    "internal-spec": Guarded(
        "writes this kind", lambda caller, member: caller.patch(member.internal, {"spec": {"state": "Leave"}})
    ),
    "delete-internal": Guarded("writes this kind", lambda caller, member: caller.delete(member.internal)),
    **{
        f"create-{obj['kind']}": Guarded("writes this kind", lambda caller, _, obj=obj: caller.create(obj))
        for obj in _RECORDS
    },
    "member-status": Guarded(
        "writes this status", lambda caller, member: caller.patch(member.cluster, REPORT, "status")
    ),
    **{
        f"status-{obj['kind']}": Guarded(
            "writes this status", lambda caller, _, obj=obj: caller.patch(obj, REPORT, "status")
        )
        for obj in PLACEMENTS
    },
    "edit-crd": Guarded("CustomResourceDefinitions", lambda caller, _: caller.patch(_CRD, LABELLED)),
    "delete-crd": Guarded("CustomResourceDefinitions", lambda caller, _: caller.delete(_CRD)),
    "create-namespace": Guarded(
        "belongs to the fleet", lambda caller, _: caller.create(manifest("v1", "Namespace", "fleet-member-new"))
    ),
    "edit-namespace": Guarded("belongs to the fleet", lambda caller, member: caller.patch(member.namespace, LABELLED)),
    "delete-namespace": Guarded("belongs to the fleet", lambda caller, member: caller.delete(member.namespace)),
    "create-secret": Guarded("use another one", lambda caller, _: caller.create(renamed(SECRET, "new"))),
    "delete-secret": Guarded("use another one", lambda caller, _: caller.delete(SECRET)),
    "request-token": Guarded("use another one", lambda caller, _: caller.request_token(ACCOUNT)),
}

MEMBER_RIGHTS = Guarded("a member's rights", lambda caller, member: caller.delete(member.role_binding))
