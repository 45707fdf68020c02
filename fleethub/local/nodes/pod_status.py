"""What a kubelet would report about a Pod. Performs no I/O."""

from datetime import datetime

from apis.model import Json


def can_be_pulled(image: str) -> bool:
    """Every image can, except from a registry ending in `.invalid`. That is how to make a bad release."""
    registry, slash, _ = image.partition("/")
    return not (slash and registry.partition(":")[0].endswith(".invalid"))


def bound_status(pod: Json, now: datetime) -> Json:
    """A Job's Pod succeeds at once. Any other runs and is ready for good."""
    spec = pod["spec"]
    state: Json
    if not all(can_be_pulled(each["image"]) for each in (*spec.get("initContainers", ()), *spec["containers"])):
        phase, state = "Pending", {"waiting": {"reason": "ImagePullBackOff", "message": "the registry does not exist"}}
    elif any(owner["kind"] == "Job" for owner in pod["metadata"].get("ownerReferences", ())):
        phase, state = "Succeeded", {"terminated": {"exitCode": 0, "reason": "Completed", "finishedAt": now}}
    else:
        phase, state = "Running", {"running": {"startedAt": now}}
    ready = phase == "Running"
    holding = {"PodScheduled": True, "Initialized": True, "ContainersReady": ready, "Ready": ready}
    return {
        "phase": phase,
        "startTime": now,
        "conditions": [
            {"type": name, "status": str(holds), "lastTransitionTime": now} for name, holds in holding.items()
        ],
        "containerStatuses": [
            {"name": each["name"], "image": each["image"], "ready": ready, "restartCount": 0, "state": state}
            for each in spec["containers"]
        ],
    }


def unschedulable_status(now: datetime) -> Json:
    condition = {
        "type": "PodScheduled",
        "status": "False",
        "reason": "Unschedulable",
        "message": "no simulated node suits this Pod and has room for it",
        "lastTransitionTime": now,
    }
    return {"phase": "Pending", "conditions": [condition]}


def awaits_removal(pod: Json) -> bool:
    """For a deleted Pod. The server ends the grace period and removes it in two writes, and may fail between them."""
    return bool(pod["metadata"].get("deletionGracePeriodSeconds") or not pod["metadata"].get("finalizers"))


def same_but_for_times(one: Json, other: Json) -> bool:
    return _gist(one) == _gist(other)


def _gist(status: Json) -> tuple[object, ...]:
    conditions = {condition["type"]: condition["status"] for condition in status.get("conditions", ())}
    images = [container["image"] for container in status.get("containerStatuses", ())]
    return status.get("phase"), conditions.get("PodScheduled"), images
