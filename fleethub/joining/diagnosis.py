"""Why a member has not joined, from its MemberCluster and its agent's Deployment and pods. Pure."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from apis.cluster import MemberCluster
from apis.conditions import current
from fleethub.joining.objects import AGENT
from kube.resource import Json

_LOGS = f"`kubectl logs deployment/{AGENT.name} --all-containers -n {AGENT.namespace}` on the member"
_IMAGE_FAULTS = ("ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName")
# By a phrase of the agent's last words. The first that is found applies.
_CURES = {
    "address mismatch": "Pass a --hub-url that the hub's certificate names",
    "Hostname mismatch": "Pass a --hub-url that the hub's certificate names",
    "CERTIFICATE_VERIFY_FAILED": "Check --hub-url. If it is the hub's, pass its CA with --set config.hubCA=BASE64",
    "cannot reach": "Pass a --hub-url that the member's pods can reach",
    "refuses these credentials": "Check that --hub-url leads to the cluster of --hub-context",
}


def last_heartbeat(member: MemberCluster | None) -> datetime | None:
    agent = member.status.member_agent if member else None
    return agent.last_received_heartbeat if agent else None


def obstacle(
    member: MemberCluster | None, deployment: Json | None, pods: Sequence[Json], earlier_heartbeat: datetime | None
) -> str | None:
    """None once the agent as now installed has joined. What an earlier one reported does not count."""
    if member is None or member.deleting or deployment is None:
        return "its MemberCluster or its agent was deleted meanwhile: join again"
    ready, joined, healthy = (
        current(member.status.conditions, type_, member.metadata.generation)
        for type_ in ("ReadyToJoin", "Joined", "Healthy")
    )
    if ready is None:
        return f"the hub agent does not answer: see `kubectl get pods -n {AGENT.namespace}` on the hub"
    if ready.status != "True":
        return ready.message
    if not _rolled_out(deployment):
        return next(_rollout_faults(deployment, pods))
    if not (joined and joined.status == "True") or last_heartbeat(member) == earlier_heartbeat:
        return f"the agent runs and has not reported to the hub: see {_LOGS}"
    return healthy.message if healthy and healthy.status != "True" else None


def _rolled_out(deployment: Json) -> bool:
    status, wanted = deployment.get("status", {}), deployment["spec"]["replicas"]
    counts = {status.get(count) for count in ("replicas", "updatedReplicas", "availableReplicas")}
    return status.get("observedGeneration") == deployment["metadata"]["generation"] and counts == {wanted}


def _rollout_faults(deployment: Json, pods: Sequence[Json]) -> Iterator[str]:
    """The most telling first."""
    for condition in deployment.get("status", {}).get("conditions", ()):
        if (condition["type"], condition["status"]) == ("ReplicaFailure", "True"):
            yield f"the member refuses the agent's pod: {condition['message']}"
    for pod in sorted(pods, key=lambda pod: pod["metadata"]["creationTimestamp"], reverse=True):
        if not pod["metadata"].get("deletionTimestamp"):
            yield from _pod_faults(pod)
    if not any(pod["spec"].get("nodeName") for pod in pods):
        yield f"no node runs the agent's pod: see `kubectl describe pods -n {AGENT.namespace}` on the member"
    yield f"the agent's pod is not ready: see {_LOGS}"


def _pod_faults(pod: Json) -> Iterator[str]:
    status = pod.get("status", {})
    for condition in status.get("conditions", ()):
        if condition.get("reason") == "Unschedulable":
            yield f"no node takes the agent's pod ({condition.get('message')}): free one, or --set its tolerations"
    for container in (*status.get("initContainerStatuses", ()), *status.get("containerStatuses", ())):
        state = container.get("state", {})
        ended = state.get("terminated") or container.get("lastState", {}).get("terminated")
        if state.get("waiting", {}).get("reason") in _IMAGE_FAULTS:
            yield (
                f"the member cannot pull the image {container['image']}: "
                "name one that it can with --set image.repository=... --set image.tag=..."
            )
        elif ended and not container.get("ready"):
            yield f"the container {container['name']} {_ending(ended)}"
        elif "running" in state and not container.get("ready"):
            yield f"the container {container['name']} runs {container['image']} and is not ready: see {_LOGS}"


def _ending(ended: Json) -> str:
    if ended.get("reason") == "OOMKilled":
        return "runs out of memory: raise its limit, as with --set resources.limits.memory=2Gi"
    last_words = ended.get("message", "").strip().rpartition("\n")[2].removeprefix("fleethub: ")
    cure = next((cure for phrase, cure in _CURES.items() if phrase in last_words), f"See {_LOGS}")
    return f"exits: {last_words or 'code ' + str(ended.get('exitCode'))}. {cure}"
