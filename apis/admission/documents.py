"""The wire form of a policy and its binding."""

from collections.abc import Iterable, Mapping, Sequence

from apis.meta import Object
from apis.model import Json

WRITES = ("CREATE", "UPDATE", "DELETE")


def resources(groups: Sequence[str], names: Sequence[str], operations: Sequence[str], scope: str = "*") -> Json:
    return {
        "apiGroups": list(groups),
        "apiVersions": ["*"],
        "resources": list(names),
        "operations": list(operations),
        "scope": scope,
    }


def of_kinds(kinds: Iterable[type[Object]], operations: Sequence[str], subresource: str = "") -> list[Json]:
    """Versions are named, because Kubernetes does not type-check a policy against a wildcard."""
    return [
        resources([api.group], [f"{api.plural}/{subresource}".rstrip("/")], operations)
        | {"apiVersions": [api.version, *api.also_served]}
        for api in (kind.api for kind in kinds)
    ]


def policy_and_binding(
    name: str,
    constraints: Json,
    validations: Sequence[Json],
    *,
    only_if: Mapping[str, str],
    variables: Mapping[str, str],
) -> list[Json]:
    spec = {
        "failurePolicy": "Fail",
        # Server-side apply compares this block as a whole, so defaults left out would be a conflict.
        "matchConstraints": {"matchPolicy": "Equivalent", "namespaceSelector": {}, "objectSelector": {}} | constraints,
        "matchConditions": _named(only_if),
        "variables": _named(variables),
        "validations": list(validations),
    }
    binding = {"policyName": name, "validationActions": ["Deny"]}
    return [
        _document("ValidatingAdmissionPolicy", name, {key: value for key, value in spec.items() if value}),
        _document("ValidatingAdmissionPolicyBinding", f"{name}-binding", binding),
    ]


def _named(expressions: Mapping[str, str]) -> list[Json]:
    return [{"name": name, "expression": expression} for name, expression in expressions.items()]


def _document(kind: str, name: str, spec: Json) -> Json:
    metadata = {"name": name, "labels": {"app.kubernetes.io/part-of": "fleet"}}
    return {"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": metadata, "spec": spec}
