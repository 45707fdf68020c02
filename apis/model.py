"""The base of every API type, and the markers from which CRDs are generated.

Limits and CEL rules go into the CRD only. Reading stays lenient, so an object stored under wider limits still opens.
"""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

Json = dict[str, Any]


class Schema:
    """OpenAPI keywords for one field, given in `Annotated`."""

    def __init__(self, keywords: Json | None = None, /, **more: object) -> None:
        self.keywords: Json = {**(keywords or {}), **more}


@dataclass(frozen=True)
class Rule:
    """A CEL rule, in a model's `rules` or in a field's `Annotated`. The message says what to change."""

    rule: str
    message: str


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        alias_generator=to_camel,
        validate_by_name=True,
        use_attribute_docstrings=True,
        defer_build=True,
        hide_input_in_errors=True,
    )

    rules: ClassVar[tuple[Rule, ...]] = ()

    def to_json(self) -> Json:
        """The wire form. Fields at their default are left out: the CRD's defaults are the same."""
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)


Int32 = Annotated[int, Schema(format="int32")]
Int64 = Annotated[int, Schema(format="int64")]
Manifest = Annotated[
    Json, Schema({"x-kubernetes-preserve-unknown-fields": True, "x-kubernetes-embedded-resource": True})
]
