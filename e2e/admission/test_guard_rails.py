import pytest

from apis.names import CLUSTER_GROUP, PLACEMENT_GROUP
from e2e.admission.callers import Caller
from e2e.admission.guard_cases import (
    ACCOUNT,
    GUARDED,
    LABELLED,
    MEMBER_RIGHTS,
    NO_WORKLOADS,
    PLACEMENTS,
    SECRET,
    provision,
)
from e2e.admission.objects import MEMBER, RBAC, grant, manifest, pod, renamed, with_spec
from e2e.harness import eventually

ADD_ON = "system:serviceaccount:add-on:controller"
CLEANERS = [
    "system:kube-controller-manager",
    "system:serviceaccount:kube-system:generic-garbage-collector",
    "system:serviceaccount:kube-system:namespace-controller",
]


@pytest.fixture(scope="module")
def member(hub):
    """With callers in the group `writers`, whom RBAC allows every write below, so that only a policy can refuse."""

    def user(name):
        return [{"kind": "User", "name": name}]

    groups = ["", "apps", "coordination.k8s.io", "apiextensions.k8s.io", CLUSTER_GROUP, PLACEMENT_GROUP]
    writers = [{"kind": "Group", "name": "writers"}]
    hub.apply(
        ACCOUNT,
        SECRET,
        *PLACEMENTS,
        *grant("writers", writers, (groups, ["*"], ["*"]), ([RBAC], ["roles", "rolebindings"], ["delete"])),
        *grant("any-hub", user("any-hub"), ([RBAC], ["rolebindings"], ["patch"])),
        *grant("exempt", user("exempt"), (["fleethub.dev"], ["guardrails"], ["bypass"])),
        *grant("managed-admin", user("managed-admin"), (["*"], ["*"], ["*"])),
    )
    provisioned = provision(hub, "guarded", user("guarded")[0])
    eventually(lambda: Caller(hub, user="managed-admin").get(provisioned.work) is None)
    return provisioned


def writer(hub, name="someone"):
    return Caller(hub, user=name, group="writers")


@pytest.mark.parametrize("case", GUARDED)
def test_only_trusted_callers_pass(hub, member, case):
    says, write = GUARDED[case]
    for caller in (writer(hub), writer(hub, "system:serviceaccount:fleet-system:some-member")):
        assert says in write(caller, member)
    for caller in (Caller(hub, user="managed-admin"), writer(hub, "any-hub"), writer(hub, "exempt")):
        assert write(caller, member) is None


@pytest.mark.parametrize("name", CLEANERS)
def test_kubernetes_cleans_up_with_its_own_rights(hub, member, name):
    cleaner = Caller(hub, user=name) if "serviceaccount" in name else writer(hub, name)
    for obj in (*member[1:], SECRET):
        assert cleaner.delete(obj) is None


def test_kubernetes_fills_a_namespace_with_its_own_rights(hub, member):
    def controller(name):
        return Caller(hub, user=f"system:serviceaccount:kube-system:{name}")

    config_map = manifest("v1", "ConfigMap", "new", member.namespace["metadata"]["name"])
    assert controller("root-ca-cert-publisher").create(config_map) is None
    assert controller("service-account-controller").create(renamed(ACCOUNT, "new")) is None
    assert controller("replicaset-controller").create(pod("fleet-system")) is None
    assert Caller(hub, user="system:kube-controller-manager").request_token(ACCOUNT) is None


def test_add_ons_keep_working_but_leave_the_fleet_alone(hub, admin, member):
    add_on = writer(hub, ADD_ON)
    assert add_on.create(renamed(SECRET, "certificate")) is None
    assert add_on.patch(member.namespace, LABELLED) is None
    for says, write in (MEMBER_RIGHTS, GUARDED["delete-namespace"], GUARDED["work-spec"]):
        assert says in write(add_on, member)
        assert write(admin, member) is None


def test_all_else_is_left_to_rbac(hub, member):
    schema = {"openAPIV3Schema": {"type": "object"}}
    versions = [{"name": "v1", "served": True, "storage": True, "schema": schema}]
    crd = {"group": "example.com", "scope": "Cluster", "names": {"kind": "Toy", "plural": "toys"}, "versions": versions}
    for obj in (
        manifest("v1", "Namespace", "fleet-default"),
        manifest("v1", "Secret", "free", "kube-system"),
        manifest("v1", "Event", "free", "fleet-system", involvedObject={"namespace": "fleet-system"}),
        manifest("coordination.k8s.io/v1", "Lease", "free", "fleet-system"),
        manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", "toys.example.com", spec=crd),
        with_spec(MEMBER, "free", {}),
        *(renamed(placement, "free") for placement in PLACEMENTS),
    ):
        assert writer(hub).create(obj) is None
    assert writer(hub).patch(member.cluster, LABELLED) is None


def test_a_dedicated_hub_runs_pods_in_system_namespaces_only(hub, admin):
    allowed = manifest("v1", "Namespace", "monitoring")
    allowed["metadata"]["labels"] = {"fleethub.dev/allow-workloads": "true"}
    hub.apply(allowed, manifest("v1", "Namespace", "fleet-foo"))
    labels = {"app": "a"}
    spec = {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": pod("")["spec"]}}
    for namespace in ("default", "fleet-foo", "kube-system", "fleet-system", "monitoring"):
        eventually(lambda namespace=namespace: hub.get("ServiceAccount", "default", namespace))
        for obj in (pod(namespace), manifest("apps/v1", "ReplicaSet", "app", namespace, spec=spec)):
            refusal = admin.create(obj)
            assert NO_WORKLOADS in refusal if namespace in ("default", "fleet-foo") else refusal is None
    assert admin.create(manifest("apps/v1", "Deployment", "app", "default", spec=spec)) is None
