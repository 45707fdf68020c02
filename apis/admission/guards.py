"""Builds a guard rail: a policy that binds everyone but trusted callers.

Trust is asked of the authorizer, so no policy needs to know what the hub agent or a cluster's admins are called.
"""

from collections.abc import Iterable, Mapping, Sequence

from apis.admission.documents import policy_and_binding
from apis.model import Json, Rule
from apis.names import CLUSTER_GROUP, FLEETHUB_GROUP

NEVER = "false"
TARGET = "(oldObject == null ? object : oldObject)"

# The garbage collector and the namespace controller, with and without credentials of their own.
_CLEANERS = [
    "system:kube-controller-manager",
    "system:serviceaccount:kube-system:generic-garbage-collector",
    "system:serviceaccount:kube-system:namespace-controller",
]
# One expression can afford two questions to the authorizer. Variables are evaluated only when read.
_CALLERS = {
    "isCleaner": f"request.userInfo.username in {_CLEANERS}",
    "isHubOrAdmin": (
        f"authorizer.group('{CLUSTER_GROUP}').resource('memberclusters').subresource('status').check('patch').allowed()"
        " && authorizer.group('rbac.authorization.k8s.io').resource('rolebindings').check('patch').allowed()"
    ),
    "isExempt": f"authorizer.group('{FLEETHUB_GROUP}').resource('guardrails').check('bypass').allowed()",
}
_TRUSTED = " || ".join(f"variables.{name}" for name in _CALLERS)


def guard(
    name: str,
    matched: Sequence[Json],
    rules: Iterable[Rule],
    *,
    excluded: Sequence[Json] = (),
    only_if: Mapping[str, str] | None = None,
) -> list[Json]:
    """Each rule is what a caller who is not trusted may do, in terms of `object`, `oldObject` and `request`."""
    validations = [
        {"expression": f"({rule.rule}) || {_TRUSTED}", "message": rule.message, "reason": "Forbidden"} for rule in rules
    ]
    constraints = {"resourceRules": list(matched)} | ({"excludeResourceRules": list(excluded)} if excluded else {})
    return policy_and_binding(
        f"fleethub-guard-{name}", constraints, validations, only_if=only_if or {}, variables=_CALLERS
    )
