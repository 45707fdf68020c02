import pytest

from apis.pods import pod_requests
from apis.quantity import parse_quantity
from member_agent.properties.usage import Node, Pod, resource_usage

INFEASIBLE = [{"type": "PodResizePending", "status": "True", "reason": "Infeasible"}]


def asking(cpu, **more):
    return {"name": "app", "resources": {"requests": {"cpu": cpu, **more}}}


def sidecar(cpu):
    return asking(cpu) | {"restartPolicy": "Always"}


@pytest.mark.parametrize(
    ("spec", "status", "cpu"),
    [
        pytest.param({"containers": [asking("1"), asking("250m"), {"name": "bare"}]}, {}, "1250m", id="sum"),
        pytest.param({"initContainers": [asking("3"), asking("4")]}, {}, "4", id="largest init container"),
        pytest.param({"initContainers": [asking("1")]}, {}, "2", id="small init container"),
        pytest.param({"initContainers": [sidecar("1")]}, {}, "3", id="sidecar"),
        pytest.param({"initContainers": [sidecar("1"), asking("5")]}, {}, "6", id="init beside a sidecar"),
        pytest.param({"initContainers": [asking("5"), sidecar("1")]}, {}, "5", id="init before a sidecar"),
        pytest.param({"initContainers": [asking("5")], "overhead": {"cpu": "1"}}, {}, "6", id="overhead"),
        pytest.param({"resources": {"requests": {"cpu": "7"}}, "overhead": {"cpu": "1"}}, {}, "8", id="pod level"),
        pytest.param({"resources": {"requests": {"memory": "1Gi"}}}, {}, "2", id="pod level, other resource"),
        pytest.param({}, {"containerStatuses": [asking("3")]}, "3", id="shrinking"),
        pytest.param({}, {"containerStatuses": [asking("1")]}, "2", id="growing"),
        pytest.param({}, {"containerStatuses": [asking("1")], "conditions": INFEASIBLE}, "1", id="cannot grow"),
    ],
)
def test_requests_are_counted_as_kube_scheduler_counts_them(spec, status, cpu):
    pod = {"spec": {"containers": [asking("2")]} | spec, "status": status}
    assert pod_requests(pod)["cpu"] == parse_quantity(cpu).nanos


def node(name, ready="True", spec=None, **more):
    status = {
        "capacity": {"cpu": "5", "memory": "2Gi", "pods": "110", **more},
        "allocatable": {"cpu": "4", "memory": "1536Mi", "pods": "110", **more},
        "conditions": [{"type": "Ready", "status": ready}],
    }
    return Node.of({"metadata": {"name": name}, "spec": spec or {}, "status": status})


def pod(node_name, cpu, **more):
    return Pod.of({"spec": {"nodeName": node_name, "containers": [asking(cpu, **more)]}})


def test_sums_nodes_with_their_extended_resources():
    gpu = "example.com/gpu"
    usage = resource_usage([node("a", **{gpu: "4"}), node("b")], [pod("a", "500m", memory="1Gi", **{gpu: "4"})])
    assert usage.capacity == {"cpu": "10", "memory": "4Gi", gpu: "4"}
    assert usage.allocatable == {"cpu": "8", "memory": "3Gi", gpu: "4"}
    assert usage.available == {"cpu": "7500m", "memory": "2Gi", gpu: "0"}


@pytest.mark.parametrize("other", [node("b", "False"), node("b", "Unknown"), node("b", spec={"unschedulable": True})])
def test_a_closed_node_is_allocatable_and_not_available(other):
    usage = resource_usage([node("a"), other], [pod("b", "1")])
    assert (usage.allocatable["cpu"], usage.available["cpu"]) == ("8", "4")


def test_an_overcommitted_or_missing_node_takes_nothing_from_another():
    assert resource_usage([node("a"), node("b")], [pod("b", "9"), pod("gone", "1")]).available["cpu"] == "4"


def test_a_cluster_without_nodes_reports_zeros():
    assert resource_usage([], []).available == {"cpu": "0", "memory": "0"}
