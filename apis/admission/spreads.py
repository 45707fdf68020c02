"""The rule about a ReplicaSpread that costs too much for its CRD."""

from apis.admission.checks import Check, listed, spec_policy
from apis.model import Json
from apis.spread import ReplicaSpread

_PERCENTAGES = (
    f"{listed('self.spec.subsets')}.filter(s, has(s.maxReplicas) && type(s.maxReplicas) == string)"
    ".map(s, int(string(s.maxReplicas).replace('%', '')))"
)


def policies() -> list[Json]:
    message = "the percentages in subsets[].maxReplicas must add up to 100% or less"
    return spec_policy("spreads", [ReplicaSpread], [Check(f"([0] + {_PERCENTAGES}).sum() <= 100", message)])
