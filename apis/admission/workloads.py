"""Keeps a dedicated hub from running the workloads that it is only meant to place."""

from apis.admission.documents import policy_and_binding, resources
from apis.admission.fleet_namespaces import is_fleet_namespace
from apis.model import Json
from apis.names import FLEETHUB_GROUP

ALLOW_WORKLOADS = f"{FLEETHUB_GROUP}/allow-workloads"


def policies() -> list[Json]:
    constraints = {
        "resourceRules": [resources([""], ["pods"], ["CREATE"]), resources(["apps"], ["replicasets"], ["CREATE"])],
        "namespaceSelector": {"matchExpressions": [{"key": ALLOW_WORKLOADS, "operator": "NotIn", "values": ["true"]}]},
    }
    validation = {
        "expression": f"request.namespace.startsWith('kube-') || {is_fleet_namespace('request.namespace')}",
        "message": f"this hub runs no workloads: place them on members, or label the namespace {ALLOW_WORKLOADS}=true",
        "reason": "Forbidden",
    }
    name = "deny-pods-and-replicasets-outside-reserved-namespaces"
    return policy_and_binding(name, constraints, [validation], only_if={}, variables={})
