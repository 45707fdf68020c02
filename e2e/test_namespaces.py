"""What a team that has only its namespace can see and place."""

from e2e.delivery import AT_ONCE, data, on_member_1, until_equal
from e2e.harness import condition, eventually
from e2e.objects import (
    CRP,
    config_map,
    holders,
    namespace,
    placement,
    selector,
    until_available,
    until_stage,
)

COPY = "ClusterResourcePlacementStatus"


def test_a_resource_placement_goes_where_its_namespace_is(fleet, name):
    hub, alone = fleet.hub, [selector("Namespace", name, selectionScope="NamespaceOnly")]
    hub.apply(namespace(name), config_map(name), on_member_1(name, alone))
    hub.apply(placement("team", selectors=[selector("ConfigMap")], namespace=name))
    until_available(hub, "team", ["member-1"], namespace=name)

    fleet.members["member-2"].create(namespace(name))
    until_available(hub, "team", ["member-1", "member-2"], namespace=name)
    members = [hub.get("MemberCluster", each) for each in fleet.members]
    assert [each["status"]["namespaces"].get(name) for each in members] == [f"{name}-work", "", None]
    assert {condition(each, "NamespaceCollectionSucceeded")["reason"] for each in members} == {"Succeeded"}


def test_placements_of_one_name_in_two_namespaces_do_not_wait_for_each_other(fleet, name):
    hub, member, other = fleet.hub, fleet.members["member-1"], f"{name}-b"
    for each in (name, other):
        member.create(namespace(each))
        team = placement("team", selectors=[selector("ConfigMap")], namespace=each, strategy=AT_ONCE)
        hub.apply(namespace(each), config_map(each), config_map(each, "dropped"), team)
    for each in (name, other):
        until_available(hub, "team", ["member-1"], namespace=each)
    hub.delete("ConfigMap", "dropped", name)
    until_equal(lambda: holders(fleet, "ConfigMap", "dropped", name), [])
    assert data(member, other, "dropped") == {"key": "value"}


def test_a_copy_of_the_status_is_kept_in_the_selected_namespace(fleet, name):
    hub, scoped = fleet.hub, placement(name, statusReportingScope="NamespaceAccessible")
    hub.apply(scoped)
    until_stage(hub, name, "StatusSynced", "False", "StatusSyncFailed")
    until_available(hub, name, index=0)

    def copy_is_current():
        status = until_available(hub, name, index=1)
        *conditions, synced = status["conditions"]
        assert (synced["type"], synced["reason"]) == (f"{CRP}StatusSynced", "StatusSyncSucceeded")
        assert hub.get(COPY, name, name)["sourceStatus"] == status | {"conditions": conditions}
        assert [it["kind"] for it in status["selectedResources"]] == ["Namespace"]

    hub.apply(namespace(name))
    eventually(copy_is_current)
    hub.delete(COPY, name, name)
    eventually(copy_is_current)

    frozen = hub.get(COPY, name, name)
    hub.patch(CRP, name, {"spec": {"resourceSelectors": [selector("Namespace", f"{name}-b")]}})
    assert name in until_stage(hub, name, "Scheduled", "False", "InvalidResourceSelectors")["message"]
    assert hub.get(COPY, name, name) == frozen
    hub.patch(CRP, name, {"spec": scoped["spec"]})
    eventually(copy_is_current)
    hub.delete(CRP, name)
    until_equal(lambda: hub.get(COPY, name, name), None)
