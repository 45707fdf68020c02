"""Real tokens, with the rights that the hub grants, for each kind of identity."""

import pytest

from apis.names import CLUSTER_GROUP, PLACEMENT_GROUP, Finalizer
from e2e.admission.callers import Caller
from e2e.admission.guard_cases import GUARDED, LABELLED, OWN_MEMBER_CLUSTER, REPORT, WORK_EDITS, provision
from e2e.admission.objects import grant, manifest, renamed
from e2e.harness import eventually

# An account's token also authenticates as a user and as a group. Each identity is given with that account's namespace.
IDENTITIES = {
    "account": ({"kind": "ServiceAccount", "name": "account", "namespace": "fleet-system"}, "fleet-system"),
    "user": ({"kind": "User", "name": "system:serviceaccount:kube-system:user"}, "kube-system"),
    "group": ({"kind": "Group", "name": "system:serviceaccounts:agents"}, "agents"),
}
BY_RBAC = " cannot "


@pytest.fixture(scope="module")
def neighbour(hub):
    return provision(hub, "neighbour", {"kind": "User", "name": "neighbour"})


@pytest.fixture(scope="module", params=IDENTITIES)
def joined(hub, request):
    name, (identity, namespace) = request.param, IDENTITIES[request.param]
    hub.apply(manifest("v1", "Namespace", namespace), manifest("v1", "ServiceAccount", name, namespace))
    member = provision(hub, name, identity)
    agent = Caller(hub, token=hub.kubectl("create", "token", name, f"--namespace={namespace}").strip())
    eventually(lambda: agent.get(member.work) is None)
    return agent, member


def test_a_member_reports_and_holds_its_works(hub, joined):
    agent, member = joined
    assert agent.patch(member.work, REPORT, "status") is None
    assert agent.patch(member.internal, REPORT, "status") is None
    assert agent.patch(member.work, {"metadata": {"finalizers": [Finalizer.WORK]}}) is None
    held = renamed(member.work, "held")
    held["metadata"]["finalizers"] = [Finalizer.WORK, "example.com/hold"]
    hub.create(held)
    hub.delete("Work", "held", held["metadata"]["namespace"])
    assert agent.patch(held, {"metadata": {"finalizers": ["example.com/hold"]}}) is None
    assert "only the finalizer" in agent.patch(held, {"metadata": {"finalizers": None}})


def test_a_member_cannot_reach_its_neighbour(joined, neighbour):
    agent, _ = joined
    for obj in neighbour:
        for refusal in (agent.get(obj), agent.list(obj), agent.patch(obj, LABELLED), agent.delete(obj)):
            assert BY_RBAC in refusal
    for obj in (neighbour.work, neighbour.internal):
        assert BY_RBAC in agent.patch(obj, REPORT, "status")


def test_a_member_cannot_change_what_it_is_sent(joined):
    agent, member = joined
    for says, write in WORK_EDITS.values():
        assert says in write(agent, member)
    for _, write in GUARDED.values():
        assert write(agent, member) is not None
    assert BY_RBAC in agent.patch(member.cluster, LABELLED)


def test_a_status_write_carries_no_other_change(joined):
    agent, member = joined
    assert agent.patch(member.work, LABELLED | REPORT | {"spec": {"applyStrategy": {}}}, "status") is None
    work = agent.answer
    assert (work["metadata"].get("labels"), work["spec"], work["status"]) == (None, {}, REPORT["status"])


def test_the_guard_rails_hold_when_rbac_grants_a_member_too_much(hub, joined, neighbour):
    agent, member = joined
    hub.apply(
        *grant("too-much", [member.cluster["spec"]["identity"]], ([CLUSTER_GROUP, PLACEMENT_GROUP], ["*"], ["*"]))
    )
    try:
        eventually(lambda: agent.patch(neighbour.cluster, LABELLED) is None)
        assert OWN_MEMBER_CLUSTER in agent.patch(member.cluster, LABELLED)
        assert OWN_MEMBER_CLUSTER in agent.delete(member.cluster)
        for case in ("work-spec", "create-work", "delete-work", "internal-spec", "member-status"):
            assert GUARDED[case].says in GUARDED[case].write(agent, member)
    finally:
        hub.delete("ClusterRoleBinding", "too-much")
        eventually(lambda: agent.get(neighbour.cluster))
