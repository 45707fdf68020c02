"""What must be installed on a cluster before an agent can run there."""

from typing import Literal

import orjson

from apis import admission
from apis.crd import custom_resource_definition
from apis.kinds import HUB_KINDS, MEMBER_KINDS
from apis.model import Json


def manifests_for(side: Literal["hub", "member"], *, guard_rails: bool = True, workloads: bool = True) -> list[Json]:
    objects = [custom_resource_definition(kind) for kind in (HUB_KINDS if side == "hub" else MEMBER_KINDS)]
    if side == "hub":
        objects += admission.spec_policies()
        objects += admission.guard_rails() if guard_rails else []
        objects += [] if workloads else admission.no_workloads()
    unshared: list[Json] = orjson.loads(orjson.dumps(objects))  # or YAML would print anchors
    return unshared
