import pytest

from hub.overrides.patching import OverrideError, overridden
from tests.builders import manifest
from tests.hub.overrides.builders import SHOP, rule, snapshot

LABELS = {"example.com/tier": "gold", "zone": "a"}


def patched(*snapshots):
    return overridden(manifest(data={"key": "secret-value"}, items=[1]), snapshots, "east", LABELS)


def test_matching_rules_and_their_patches_run_in_order_on_a_copy():
    original = manifest(items=[1])
    rules = rule(("add", "/items/-", 2), ("remove", "/items/0")), rule(zone="b"), rule(("add", "/items/0", 3), zone="a")
    assert overridden(original, [snapshot(*rules)], "east", LABELS) == manifest(items=[3, 2])
    assert original == manifest(items=[1])


def test_a_rule_without_a_cluster_selector_matches_no_cluster():
    assert patched(snapshot({"overrideType": "Delete"})) == patched()


def test_nothing_restores_a_deleted_object():
    later = snapshot(rule(("add", "/data", {})))
    assert patched(snapshot(rule(), namespace="", selected=SHOP), later) is None


def test_variables_are_filled_in_values_and_their_keys_and_never_in_paths():
    name, tier = "${MEMBER-CLUSTER-NAME}", "${MEMBER-CLUSTER-LABEL-KEY-example.com/tier}"
    result = patched(snapshot(rule(("add", f"/{name}", {f"on-{name}": [f"{tier}/{name}/{tier}", 1, "${OTHER}"]}))))
    assert result[name] == {"on-east": ["gold/east/gold", 1, "${OTHER}"]}


@pytest.mark.parametrize(
    ("patch", "cause"),
    [
        (("remove", "/data/absent"), "cannot remove /data/absent"),
        (("replace", "/data/absent", "secret-value"), "cannot replace /data/absent"),
        (("replace", "/items/1", 0), "cannot replace /items/1"),
        (("add", "/items/first", 0), "cannot add /items/first"),
        (("add", "/data/key/below", 0), "cannot add /data/key/below"),
        (("remove", "/data/key/0"), "cannot remove /data/key/0"),
        (("add", "/metadata/annotations/a", "b"), "its parent does not exist"),
        (("add", "no-slash", 0), "cannot add no-slash"),
        (("add", "/a", "${MEMBER-CLUSTER-LABEL-KEY-rack}"), "east has no label rack"),
        (("add", "/a", "${MEMBER-CLUSTER-LABEL-KEY-zone"), "no closing }"),
        *((("add", path, "x"), "cannot be overridden") for path in ("", "/kind", "/status/a", "/metadata/namespace")),
    ],
)
def test_a_failure_names_override_rule_object_and_cause_and_quotes_no_value(patch, cause):
    with pytest.raises(OverrideError) as raised:
        patched(snapshot(rule(zone="b"), rule(patch)))
    message = str(raised.value)
    assert "tune-0, rule 1, on ConfigMap shop/settings" in message and cause in message
    assert "secret-value" not in message
