"""Generates CustomResourceDefinitions from the models, so that the two cannot differ.

Kubernetes wants a structural schema, without the references and null alternatives of pydantic's own JSON schema.
"""

import inspect
from collections.abc import Iterable
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from apis.meta import Object, ObjectMeta, Time
from apis.model import Json, Model, Rule, Schema

_LEAVES: dict[object, Json] = {
    str: {"type": "string"},
    int: {"type": "integer"},
    bool: {"type": "boolean"},
    Time: {"type": "string", "format": "date-time"},
    Any: {"x-kubernetes-preserve-unknown-fields": True},
    ObjectMeta: {"type": "object"},
}


def custom_resource_definition(kind: type[Object]) -> Json:
    api = kind.api
    names = {
        "kind": api.kind,
        "listKind": f"{api.kind}List",
        "plural": api.plural,
        "singular": api.kind.lower(),
        "shortNames": list(api.short_names),
        "categories": list(api.categories),
    }
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{api.plural}.{api.group}"},
        "spec": {
            "group": api.group,
            "scope": "Namespaced" if api.namespaced else "Cluster",
            "names": {key: value for key, value in names.items() if value},
            "versions": [_version(kind, version) for version in (*api.also_served, api.version)],
        },
    }


def _version(kind: type[Object], version: str) -> Json:
    schema = _object(kind)
    if required := [name for name in schema.pop("required") if name != "metadata"]:
        schema["required"] = required
    schema["properties"] |= {"apiVersion": {"type": "string"}, "kind": {"type": "string"}}
    for path in kind.api.created_blocks:
        block = schema
        for name in path.split("."):
            block = block["properties"][name]
        # CEL rules judge a default as it is written, before its fields get their own.
        block["default"] = {name: field["default"] for name, field in block["properties"].items() if "default" in field}
    return {
        "name": version,
        "served": True,
        "storage": version == kind.api.version,
        "subresources": {"status": {}} if "status" in kind.model_fields else {},
        "additionalPrinterColumns": [
            {"name": column.name, "type": column.type, "jsonPath": column.path}
            | ({"priority": 1} if column.wide else {})
            for column in kind.api.columns
        ],
        "schema": {"openAPIV3Schema": schema},
    }


def _object(model: type[Model]) -> Json:
    properties, required = {}, []
    for name, field in model.model_fields.items():
        schema = _marked(_schema(field.annotation), field.metadata)
        if field.description:
            schema["description"] = " ".join(field.description.split())
        if field.is_required():
            required.append(field.alias or name)
        elif field.default and isinstance(field.default, str | int):  # an empty default only means "absent"
            schema["default"] = field.default
        properties[field.alias or name] = schema
    description = " ".join((inspect.getdoc(model) or "").split())
    schema = {"type": "object", "description": description, "properties": properties}
    return _marked(schema | ({"required": required} if required else {}), model.rules)


def _schema(annotation: Any) -> Json:
    if annotation in _LEAVES:
        return dict(_LEAVES[annotation])
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _marked(_schema(arguments[0]), arguments[1:])
    if origin is Literal:
        return {"type": "string", "enum": list(arguments)}
    if origin in (Union, UnionType):
        options = [option for option in arguments if option is not NoneType]
        if set(options) == {int, str}:
            return {"x-kubernetes-int-or-string": True, "anyOf": [{"type": "integer"}, {"type": "string"}]}
        (only,) = options
        return _schema(only)
    if origin is tuple:
        return {"type": "array", "items": _schema(arguments[0])}
    if origin is dict:
        return {"type": "object"} | ({} if arguments[1] is Any else {"additionalProperties": _schema(arguments[1])})
    return _object(annotation)


def _marked(schema: Json, markers: Iterable[object]) -> Json:
    for marker in markers:
        if isinstance(marker, Schema):
            schema |= marker.keywords
        elif isinstance(marker, Rule):
            schema.setdefault("x-kubernetes-validations", []).append({"rule": marker.rule, "message": marker.message})
    return schema
