"""A chart's table of values, from the comment above each in its values.yaml."""

import json
from collections.abc import Iterator
from typing import cast

import yaml

from apis.model import Json


def values_table(text: str) -> str:
    rows = _rows(cast(yaml.MappingNode, yaml.compose(text)), yaml.safe_load(text), text.splitlines(), "")
    return "\n".join(["| Value | Default | Meaning |", "|---|---|---|", *rows, ""])


def _rows(mapping: yaml.MappingNode, values: Json, lines: list[str], prefix: str) -> Iterator[str]:
    for key, node in mapping.value:
        name, above = prefix + key.value, lines[key.start_mark.line - 1].strip()
        if above.startswith("# "):
            yield f"| `{name}` | `{json.dumps(values[key.value])}` | {above.removeprefix('# ')} |"
        elif isinstance(node, yaml.MappingNode) and node.value:
            yield from _rows(node, values[key.value], lines, f"{name}.")
        else:
            raise ValueError(f"the value {name} is not described: put a comment on the line above it")
