"""What makes the hub leave a placement as it is, and say why."""

from typing import NamedTuple

from apis.placement import PlacementSpec
from hub.scheduler.validation import policy_faults
from hub.selection.select import Selection


class Refusal(NamedTuple):
    reason: str
    message: str


def refusal_of(spec: PlacementSpec, selection: Selection) -> Refusal | None:
    if selection.faults:
        return Refusal("InvalidResourceSelectors", "; ".join(selection.faults[:3]))
    if spec.policy and (fault := next(policy_faults(spec.policy), None)):
        return Refusal("InvalidSchedulingPolicy", fault)
    if setting := _unsupported(spec):
        return Refusal("UnsupportedSetting", f"this release does not support {setting}; remove it")
    return None


def _unsupported(spec: PlacementSpec) -> str | None:
    if spec.strategy.report_back_strategy.type == "Mirror":
        return "reportBackStrategy.type: Mirror"
    if spec.status_reporting_scope == "NamespaceAccessible":
        return "statusReportingScope: NamespaceAccessible"
    return spec.strategy.apply_strategy.unsupported
