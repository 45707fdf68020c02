import pytest

from apis.meta import now
from fleethub.local.nodes.pod_status import awaits_removal, bound_status, same_but_for_times, unschedulable_status
from fleethub.local.nodes.scheduling import pick_node


def node(name, **labels):
    return {"metadata": {"name": name, "labels": labels}, "status": {"allocatable": {"cpu": "2", "pods": "110"}}}


def pod(image="web", requests=None, phase="Pending", owner="ReplicaSet", **spec):
    container = {"name": "main", "image": image, "resources": {"requests": requests or {}}}
    metadata = {"ownerReferences": [{"kind": owner}]}
    return {"metadata": metadata, "spec": {"containers": [container], **spec}, "status": {"phase": phase}}


def test_the_emptiest_node_is_picked():
    assert pick_node(pod(), [node("a"), node("b")], [pod(nodeName="a")]) == "b"


def test_a_node_selector_is_honoured():
    assert pick_node(pod(nodeSelector={"disk": "ssd"}), [node("a"), node("b", disk="ssd")], []) == "b"


def test_a_daemon_sets_pod_gets_its_own_node():
    terms = [{"matchFields": [{"key": "metadata.name", "operator": "In", "values": ["b"]}]}]
    affinity = {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}}
    assert pick_node(pod(affinity=affinity), [node("a"), node("b")], []) == "b"


@pytest.mark.parametrize(
    ("wanted", "neighbour", "picked"),
    [
        ({"cpu": "500m"}, "Running", "a"),
        ({"cpu": "501m"}, "Running", None),
        ({"cpu": "2"}, "Succeeded", "a"),
        ({"example.com/gpu": "1"}, "Succeeded", None),
    ],
)
def test_requests_must_fit_beside_those_of_unfinished_pods(wanted, neighbour, picked):
    others = [pod(requests={"cpu": "1500m"}, phase=neighbour, nodeName="a")]
    assert pick_node(pod(requests=wanted), [node("a")], others) == picked


@pytest.mark.parametrize(
    ("image", "owner", "phase"),
    [
        ("nginx:1.28", "ReplicaSet", "Running"),
        ("example.com/app.invalid", "ReplicaSet", "Running"),
        ("registry.invalid:5000/app", "ReplicaSet", "Pending"),
        ("nginx:1.28", "Job", "Succeeded"),
        ("registry.invalid/app", "Job", "Pending"),
    ],
)
def test_a_pods_fate_follows_from_its_registry_and_its_owner(image, owner, phase):
    status = bound_status(pod(image, owner=owner), now())
    assert status["phase"] == phase
    assert status["containerStatuses"][0]["ready"] == (phase == "Running")


def test_only_news_is_written():
    running = bound_status(pod(), now())
    assert same_but_for_times(running, bound_status(pod(), now().replace(year=2000)))
    assert not same_but_for_times(running, bound_status(pod("web:2"), now()))
    assert not same_but_for_times(unschedulable_status(now()), {"phase": "Pending"})


def test_a_deleted_pod_is_removed_until_only_a_finalizer_holds_it():
    assert awaits_removal({"metadata": {"deletionGracePeriodSeconds": 30, "finalizers": ["example.com/slow"]}})
    assert awaits_removal({"metadata": {"deletionGracePeriodSeconds": 0}})
    assert not awaits_removal({"metadata": {"deletionGracePeriodSeconds": 0, "finalizers": ["example.com/slow"]}})
