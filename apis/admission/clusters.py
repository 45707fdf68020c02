"""What a valid MemberCluster is, beyond the rules of its CRD."""

from apis.admission.checks import Check, distinct, listed, spec_policy, text
from apis.admission.syntax import LABEL_KEY, LABEL_VALUE, is_label_key, is_label_value
from apis.cluster import MemberCluster
from apis.model import Json


def policies() -> list[Json]:
    taints, value = listed("self.spec.taints"), text("taint.value")
    checks = [
        Check(is_label_key("taint.key"), f"as a taint's key, use {LABEL_KEY}", {"taint": taints}, of="taint.key"),
        Check(is_label_value(value), f"as a taint's value, use {LABEL_VALUE}", {"taint": taints}, of=value),
        distinct(f"{taints}.map(taint, taint.key + '=' + {value} + ':' + taint.effect)", "list this taint only once"),
    ]
    return spec_policy("member-clusters", [MemberCluster], checks)
