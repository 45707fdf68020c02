"""Guard rails for fleet-system, the members' namespaces, and the built-in objects in them."""

from apis.admission.checks import optional
from apis.admission.documents import WRITES, resources
from apis.admission.guards import TARGET, guard
from apis.model import Json, Rule
from apis.names import MEMBER_NAMESPACE_PREFIX, SYSTEM_NAMESPACE, Label

_RBAC = "rbac.authorization.k8s.io"
_GROUPS = ("", "apps", "autoscaling", "batch", "discovery.k8s.io", "networking.k8s.io", "policy", _RBAC)
_ACCOUNT = "system:serviceaccount:"

# Nodes, Kubernetes' controllers and add-ons, many of which write to every namespace. Not the members' accounts.
_IS_AUTOMATION = (
    "request.userInfo.username.startsWith('system:') && request.userInfo.username != 'system:anonymous'"
    f" && !request.userInfo.username.startsWith('{_ACCOUNT}{SYSTEM_NAMESPACE}:')"
    f" && !request.userInfo.username.startsWith('{_ACCOUNT}{MEMBER_NAMESPACE_PREFIX}')"
)


def is_fleet_namespace(name: str) -> str:
    return f"({name} == '{SYSTEM_NAMESPACE}' || {name}.startsWith('{MEMBER_NAMESPACE_PREFIX}'))"


def policies() -> list[Json]:
    return [*_namespaces(), *_contents()]


def _namespaces() -> list[Json]:
    rule = Rule(
        f"request.operation == 'UPDATE' && {_IS_AUTOMATION}",
        "this namespace belongs to the fleet: create or delete a MemberCluster instead, or ask a cluster admin",
    )
    only_if = {"fleet-namespace": is_fleet_namespace(f"{TARGET}.metadata.name")}
    return guard("namespaces", [resources([""], ["namespaces"], WRITES)], [rule], only_if=only_if)


def _contents() -> list[Json]:
    matched = ("*", "*/scale", "pods/ephemeralcontainers", "serviceaccounts/token")
    labels = TARGET + optional(".metadata.labels", "{}")
    rules = [
        Rule(
            _IS_AUTOMATION, "objects in the fleet's namespaces are protected: use another one, or ask a cluster admin"
        ),
        Rule(
            f"request.resource.group != '{_RBAC}' || !('{Label.FLEET_RESOURCE}' in {labels})",
            "only the hub sets a member's rights: change spec.identity of the MemberCluster instead",
        ),
    ]
    return guard(
        "namespace-contents",
        [resources(_GROUPS, matched, WRITES, "Namespaced")],
        rules,
        excluded=[resources([""], ["events"], WRITES)],
        only_if={"fleet-namespace": is_fleet_namespace("request.namespace")},
    )
