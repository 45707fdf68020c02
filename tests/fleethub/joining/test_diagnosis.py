import pytest

from apis.cluster import MemberCluster
from fleethub.joining.diagnosis import last_heartbeat, obstacle

TIME = "2026-01-01T00:00:00Z"


def member(**statuses):
    conditions = [
        {"type": type_, "status": status, "reason": "Any", "message": f"{type_} is {status}"}
        | {"observedGeneration": 1, "lastTransitionTime": TIME}
        for type_, status in statuses.items()
    ]
    agents = [{"type": "MemberAgent", "lastReceivedHeartbeat": TIME}] if "Joined" in statuses else []
    return MemberCluster.model_validate(
        {
            "metadata": {"name": "edge", "generation": 1},
            "spec": {"identity": {"kind": "User", "name": "edge"}},
            "status": {"conditions": conditions, "agentStatus": agents},
        }
    )


def deployment(**status):
    done = {"observedGeneration": 2, "replicas": 1, "updatedReplicas": 1, "availableReplicas": 1}
    return {"metadata": {"generation": 2}, "spec": {"replicas": 1}, "status": done | status}


def pod(conditions=(), **container):
    statuses = [{"name": "member-agent", "image": "fleethub:1", **container}]
    status = {"conditions": conditions, "containerStatuses": statuses}
    return {"metadata": {"creationTimestamp": TIME}, "spec": {"nodeName": "node"}, "status": status}


def exited(message="", **more):
    ended = {"exitCode": 1, "message": f"an earlier line\n{message}\n" if message else "", **more}
    return pod(state={"waiting": {"reason": "CrashLoopBackOff"}}, lastState={"terminated": ended})


JOINED = member(ReadyToJoin="True", Joined="True", Healthy="True")


def test_only_a_fresh_report_of_the_agent_as_now_installed_counts():
    assert obstacle(JOINED, deployment(), [pod()], None) is None
    assert "has not reported" in obstacle(JOINED, deployment(), [pod()], last_heartbeat(JOINED))
    assert "not ready" in obstacle(JOINED, deployment(replicas=2), [pod()], None)
    assert "not ready" in obstacle(JOINED, deployment(observedGeneration=1), [pod()], None)


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        (None, "deleted meanwhile"),
        (member(), "the hub agent does not answer"),
        (member(ReadyToJoin="False"), "ReadyToJoin is False"),
        (member(ReadyToJoin="True"), "has not reported"),
        (member(ReadyToJoin="True", Joined="True", Healthy="False"), "Healthy is False"),
    ],
)
def test_the_hubs_view_is_told(stored, cause):
    assert cause in obstacle(stored, deployment(), [pod()], None)


@pytest.mark.parametrize(
    ("pods", "cause"),
    [
        ([], "no node runs"),
        ([pod([{"reason": "Unschedulable", "message": "a taint"}])], "no node takes the agent's pod (a taint)"),
        ([pod(state={"waiting": {"reason": "ImagePullBackOff"}})], "cannot pull the image fleethub:1"),
        ([exited("fleethub: cannot reach it")], "exits: cannot reach it. Pass a --hub-url that the member's pods"),
        ([exited("cannot reach it: CERTIFICATE_VERIFY_FAILED IP address mismatch")], "the hub's certificate names"),
        ([pod(state={"running": {}})], "the container member-agent runs fleethub:1 and is not ready"),
        ([exited(reason="OOMKilled")], "runs out of memory"),
        ([exited()], "exits: code 1. See `kubectl logs"),
    ],
)
def test_the_trouble_of_a_pod_is_told(pods, cause):
    assert cause in obstacle(JOINED, deployment(availableReplicas=0), pods, None)


def test_a_refused_pod_is_told():
    refused = deployment(replicas=0, conditions=[{"type": "ReplicaFailure", "status": "True", "message": "quota"}])
    assert obstacle(JOINED, refused, [], None) == "the member refuses the agent's pod: quota"
