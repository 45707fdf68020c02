"""What makes the hub leave a placement as it is, and say why."""

from typing import NamedTuple

from apis.hashing import encode
from apis.placement import Placement
from hub.scheduler.validation import policy_faults
from hub.selection.order import identify
from hub.selection.select import Selection
from hub.snapshots.resources import MAX_OBJECT_BYTES, Content


class Refusal(NamedTuple):
    reason: str
    message: str


def refusal_of(placement: Placement, selection: Selection) -> Refusal | None:
    if faults := selection.faults or _status_scope_faults(placement):
        return Refusal("InvalidResourceSelectors", "; ".join(faults[:3]))
    if placement.spec.policy and (fault := next(policy_faults(placement.spec.policy), None)):
        return Refusal("InvalidSchedulingPolicy", fault)
    return None


def oversized(content: Content) -> Refusal | None:
    for part in content.parts:
        if len(part.objects) == 1 and (size := len(encode(part.objects[0]))) > MAX_OBJECT_BYTES:
            message = f"{identify(part.objects[0])} takes {size:,} bytes as JSON, and at most {MAX_OBJECT_BYTES:,} can"
            return Refusal("ObjectTooLarge", f"{message} be placed: split it, or leave it out of the selection")
    return None


def _status_scope_faults(placement: Placement) -> list[str]:
    namespace = placement.status_namespace
    if namespace == "":
        return ["statusReportingScope NamespaceAccessible needs one Namespace selector, with a name"]
    before = [it.name for it in placement.status.selected_resources if (it.group, it.kind) == ("", "Namespace")]
    if namespace and before and namespace not in before:
        return [
            f"statusReportingScope NamespaceAccessible ties the placement to the namespace {before[0]}: select it again"
        ]
    return []
