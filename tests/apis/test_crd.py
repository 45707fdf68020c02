import re
from fnmatch import fnmatchcase

import pytest

from apis.crd import custom_resource_definition
from apis.kinds import HUB_KINDS, MEMBER_KINDS

CRDS = {kind.api.kind: custom_resource_definition(kind)["spec"] for kind in (*HUB_KINDS, *MEMBER_KINDS)}
every_kind = pytest.mark.parametrize("kind", CRDS)


def schema_of(kind):
    return CRDS[kind]["versions"][-1]["schema"]["openAPIV3Schema"]


def fields(schema, prefix=""):
    for name, field in schema.get("items", schema).get("properties", {}).items():
        yield prefix + name, field
        yield from fields(field, f"{prefix}{name}.")
    if "additionalProperties" in schema:
        yield from fields(schema["additionalProperties"], f"{prefix}*.")


@every_kind
def test_every_field_has_a_description(kind):
    undescribed = {path for path, field in fields(schema_of(kind)) if not field.get("description")}
    assert undescribed <= {"apiVersion", "kind", "metadata"}
    assert schema_of(kind)["description"]


@every_kind
def test_the_schema_is_structural(kind):
    for path, field in fields(schema_of(kind)):
        anything = field.keys() - {"description"} == {"x-kubernetes-preserve-unknown-fields"}
        assert anything or ("type" in field) != ("x-kubernetes-int-or-string" in field), path
        assert set(field.get("required", ())) <= field.get("properties", {}).keys(), path


@every_kind
def test_versions_share_one_schema_and_one_is_stored(kind):
    versions = CRDS[kind]["versions"]
    (stored,) = (version["name"] for version in versions if version["storage"])
    assert stored == "v1beta1" or not CRDS[kind]["group"].endswith(".kubernetes-fleet.io")
    assert all(version["schema"]["openAPIV3Schema"] == schema_of(kind) for version in versions)
    subresources = {"status": {}} if "status" in schema_of(kind)["properties"] else {}
    assert all(version["subresources"] == subresources for version in versions)


@every_kind
def test_columns_point_at_fields_that_exist(kind):
    known = {path + (".*" if "additionalProperties" in field else "") for path, field in fields(schema_of(kind))}
    known |= {"metadata.creationTimestamp", "metadata.generation"}
    for column in CRDS[kind]["versions"][-1]["additionalPrinterColumns"]:
        unfiltered = re.sub(r"\[.*?\]", "", column["jsonPath"])
        assert any(fnmatchcase(unfiltered[1:], path) for path in known), column


def test_a_placements_table_shows_scheduling_and_availability():
    crd = CRDS["ClusterResourcePlacement"]
    shown = {column["name"] for column in crd["versions"][0]["additionalPrinterColumns"] if "priority" not in column}
    assert shown >= {"Scheduled", "Available", "Clusters-Available"}
    assert (crd["scope"], crd["names"]["shortNames"]) == ("Cluster", ["crp"])


@pytest.mark.parametrize(
    ("kind", "path", "keyword", "value"),
    [
        ("MemberCluster", "spec.heartbeatPeriodSeconds", "default", 60),
        ("MemberCluster", "spec.heartbeatPeriodSeconds", "maximum", 600),
        ("ResourcePlacement", "spec.revisionHistoryLimit", "default", 10),
        ("ResourcePlacement", "spec.policy.placementType", "default", "PickAll"),
        ("ResourcePlacement", "spec.policy.topologySpreadConstraints.maxSkew", "default", 1),
        ("ResourcePlacement", "spec.strategy.rollingUpdate.maxSurge", "default", "25%"),
        ("ResourcePlacement", "spec.strategy.rollingUpdate.maxUnavailable", "default", "25%"),
        ("ResourcePlacement", "spec.strategy.rollingUpdate.unavailablePeriodSeconds", "default", 60),
        ("ClusterResourcePlacement", "spec.policy", "default", {"placementType": "PickAll"}),
        ("SchedulingPolicySnapshot", "status.targetClusters", "maxItems", 100),
        ("SchedulingPolicySnapshot", "status.observedCRPGeneration", "format", "int64"),
        ("Work", "spec.applyStrategy.type", "default", "ClientSideApply"),
    ],
)
def test_defaults_and_limits(kind, path, keyword, value):
    assert dict(fields(schema_of(kind)))[path][keyword] == value
