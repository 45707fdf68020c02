"""Overrides, from the hub to the objects on three real members."""

import hashlib

import pytest

from e2e.delivery import AT_ONCE, MEMBER_NAME, data, entry, last_condition, override, rule, until_equal
from e2e.examples import example
from e2e.harness import eventually
from e2e.objects import (
    CRP,
    MEMBERS,
    ZONE,
    config_map,
    events,
    holders,
    namespace,
    pick_fixed,
    placement,
    selector,
    uid,
    until_available,
    until_stage,
)

SETTINGS = selector("ConfigMap", "settings")
TIER = "example.com/tier"
OF_TIER = f"${{MEMBER-CLUSTER-LABEL-KEY-{TIER}}}"


@pytest.fixture
def set_tier(fleet):
    def label(member, value):
        fleet.hub.patch("MemberCluster", member, {"metadata": {"labels": {TIER: value}}})

    yield label
    for member in MEMBERS:
        label(member, None)


def until_values(fleet, name, *values):
    until_equal(lambda: [data(member, name)["key"] for member in fleet.members.values()], list(values))


def snapshots(hub, namespace):
    """Whether each is marked as the latest."""
    stored = (each["metadata"] for each in hub.list("ResourceOverrideSnapshot", namespace))
    return {each["name"]: each["labels"]["kubernetes-fleet.io/is-latest-snapshot"] for each in stored}


def test_overrides_shape_each_cluster_and_follow_edits_and_labels(fleet, name, set_tier):
    hub = fleet.hub
    set_tier("member-1", "gold")
    stamp = rule(("add", "/metadata/annotations", {"on": "${MEMBER-CLUSTER-NAME}", "by": "cluster"}))
    by_tier = rule(("replace", "/data/key", OF_TIER), on={TIER: "gold"})
    last_word = rule(("replace", "/metadata/annotations/by", "namespace"))
    hub.apply(
        namespace(name),
        config_map(name),
        config_map(name, "optional"),
        override(name, "", selector("Namespace", name), stamp),
        override("tune", name, SETTINGS, by_tier, last_word),
        override("drop", name, selector("ConfigMap", "optional"), rule(on={ZONE: "zone-b"}), placement={"name": name}),
        placement(name, strategy=AT_ONCE),
    )
    until_available(hub, name, MEMBERS, index=0)
    until_stage(hub, name, "Overridden", "True", "OverriddenSucceeded")
    until_values(fleet, name, "gold", "value", "value")
    assert holders(fleet, "ConfigMap", "optional", name) == ["member-1"]
    for cluster, member in fleet.members.items():
        on_namespace = member.get("Namespace", name)["metadata"]["annotations"]
        on_settings = member.get("ConfigMap", "settings", name)["metadata"]["annotations"]
        assert [(it["on"], it["by"]) for it in (on_namespace, on_settings)] == [
            (cluster, "cluster"),
            (cluster, "namespace"),
        ]
    listed = entry(hub, name, "member-2")
    assert listed["applicableClusterResourceOverrides"] == [f"{name}-0"]
    assert listed["applicableResourceOverrides"] == [{"name": it, "namespace": name} for it in ("drop-0", "tune-0")]
    annotations = hub.get("Work", f"{name}-work", "fleet-member-member-1")["metadata"]["annotations"]
    assert [
        annotations[f"kubernetes-fleet.io/parent-{it}resource-override-snapshot-hash"] for it in ("cluster-", "")
    ] == [
        hashlib.sha256(text.encode()).hexdigest()
        for text in (f'["{name}-0"]', f'[{{"name":"tune-0","namespace":"{name}"}}]')
    ]
    before = uid(fleet.members["member-2"], "ConfigMap", "settings", name)

    set_tier("member-2", "gold")
    set_tier("member-1", None)
    until_values(fleet, name, "value", "gold", "value")
    hub.apply(override("tune", name, SETTINGS, rule(("replace", "/data/key", "edited"))))
    until_values(fleet, name, "edited", "edited", "edited")
    assert snapshots(hub, name) == {"drop-0": "true", "tune-0": "false", "tune-1": "true"}

    hub.delete("ResourceOverride", "drop", name)
    hub.delete("ResourceOverride", "tune", name)
    hub.delete("ClusterResourceOverride", name)
    until_values(fleet, name, "value", "value", "value")
    until_stage(hub, name, "Overridden", "True", "NoOverrideSpecified")
    until_available(hub, name, MEMBERS, index=0)
    assert holders(fleet, "ConfigMap", "optional", name) == MEMBERS
    assert uid(fleet.members["member-2"], "ConfigMap", "settings", name) == before
    until_equal(
        lambda: snapshots(hub, name) | {"": hub.get("ClusterResourceOverrideSnapshot", f"{name}-0")}, {"": None}
    )


def test_a_bad_override_fails_its_cluster_and_what_runs_there_stays(fleet, name, set_tier):
    hub = fleet.hub
    hub.apply(namespace(name), config_map(name), placement(name, strategy=AT_ONCE))
    until_available(hub, name, MEMBERS)
    patches = [("replace", "/data/key", OF_TIER), ("remove", "/data/absent"), ("add", "/metadata/annotations", "text")]
    rules = (rule(patch, on={MEMBER_NAME: member}) for patch, member in zip(patches, MEMBERS, strict=True))
    hub.apply(override("bad", name, SETTINGS, *rules))

    def each_cause_is_named():
        found = [last_condition(hub, name, member) for member in MEMBERS]
        assert [(it["status"], it["reason"]) for it in found] == [
            ("False", "OverriddenFailed"),
            ("False", "OverriddenFailed"),
            ("False", "SyncWorkFailed"),
        ]
        for it, cause in zip(
            found, (f"no label {TIER}", "remove /data/absent", "settings: its annotations"), strict=True
        ):
            assert cause in it["message"]

    eventually(each_cause_is_named)
    assert f"ConfigMap {name}/settings" in until_stage(hub, name, "Overridden", "False", "OverriddenFailed")["message"]
    until_values(fleet, name, "value", "value", "value")

    for value in ("silver", "bronze"):  # the second changes nothing but a variable's value
        set_tier("member-1", value)
        until_values(fleet, name, value, "value", "value")
    hub.delete("ResourceOverride", "bad", name)
    until_available(hub, name, MEMBERS)


def test_a_cluster_that_is_held_back_keeps_a_deleted_override(fleet, name):
    hub, two = fleet.hub, pick_fixed("member-1", "member-2")
    first = override("tune", name, SETTINGS, rule(("replace", "/data/key", "first")))
    hub.apply(namespace(name), config_map(name), first, placement(name, two))
    until_available(hub, name)

    hub.apply(override("broken", name, selector("ConfigMap", "settings"), rule(("remove", "/absent"))))
    until_equal(lambda: last_condition(hub, name, "member-2")["reason"], "RolloutNotStartedYet")
    hub.delete("ResourceOverride", "tune", name)
    eventually(lambda: hub.get("ResourceOverride", "tune", name) is None)
    hub.apply(override("tune", name, SETTINGS, rule(("replace", "/data/key", "second"))))
    until_equal(lambda: snapshots(hub, name), {"broken-0": "true", "tune-0": "false", "tune-1": "true"})
    assert entry(hub, name, "member-2")["applicableResourceOverrides"] == [{"name": "tune-0", "namespace": name}]
    assert data(fleet.members["member-2"], name) == {"key": "first"}

    hub.delete("ResourceOverride", "broken", name)
    until_equal(lambda: [data(fleet.members[it], name)["key"] for it in two["clusterNames"]], ["second", "second"])


def test_overrides_that_collide_or_match_nothing_say_so(fleet, name):
    hub, namespaced = fleet.hub, {"name": "team", "scope": "Namespaced"}
    fleet.members["member-1"].apply(namespace(name))
    hub.apply(namespace(name), config_map(name), placement("team", pick_fixed("member-1"), [SETTINGS], name))
    until_available(hub, "team", namespace=name)
    hub.apply(
        override("b", name, SETTINGS, rule(("replace", "/data/key", "b")), placement=namespaced),
        override("a", name, SETTINGS, rule(("replace", "/data/key", "a"), ("add", "/data/also", "a"))),
        override("misspelt", name, selector("ConfigMap", "setings"), rule()),
    )
    until_equal(
        lambda: {it: {event["reason"] for event in events(hub, it, name)} for it in ("a", "b", "misspelt")},
        {"a": {"OverrideCollision"}, "b": {"OverrideCollision"}, "misspelt": {"OverrideMatchesNothing"}},
    )
    until_equal(lambda: data(fleet.members["member-1"], name), {"key": "b", "also": "a"})


def test_the_example_does_what_it_says(fleet):
    with example(fleet.hub, "overrides"):
        until_available(fleet.hub, "greeter", MEMBERS)
        until_equal(
            lambda: [data(member, "greeter", "greeting")["text"] for member in fleet.members.values()],
            ["Hello from member-1 in zone-a", "Hello from member-2 in zone-b", "Hello from member-3 in zone-b"],
        )
        assert holders(fleet, "ConfigMap", "experiments", "greeter") == ["member-1"]
        placed = fleet.members["member-2"].get("ConfigMap", "greeting", "greeter")
        assert placed["metadata"]["annotations"]["example.com/cluster"] == "member-2"
        assert fleet.hub.get(CRP, "greeter")["status"]["observedResourceIndex"] == "0"
