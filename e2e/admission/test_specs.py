import pytest

from e2e.admission.objects import CONFIG_MAPS, CRP, MEMBER, REPLICA_SPREAD, RP, with_spec
from e2e.admission.spec_cases import (
    GPU,
    LONG_NAME,
    NAMED_CASES,
    RESOURCES,
    comparing,
    needs,
    pick,
    preferring,
    required,
    selecting,
    tainted,
    tolerating,
)


@pytest.mark.parametrize("case_name", NAMED_CASES)
def test_rule(hub, admin, case_name):
    kind, case = NAMED_CASES[case_name]
    if case.stored is None:
        accepted, refused = (admin.create(with_spec(kind, case_name, it)) for it in (case.accepted, case.refused))
    else:
        stored = hub.create(with_spec(kind, case_name, case.stored))
        accepted, refused = (admin.patch(stored, {"spec": it}) for it in (case.accepted, case.refused))
    assert accepted is None
    assert case.says in refused


@pytest.mark.parametrize("kind", [CRP, RP, MEMBER])
def test_names_have_at_most_63_characters(admin, kind):
    assert admin.create(with_spec(kind, "n" * 63, {})) is None
    assert LONG_NAME in admin.create(with_spec(kind, "n" * 64, {}))


def test_v1_is_no_way_around_and_the_refusal_names_the_culprit(admin):
    placement = with_spec(CRP, "in-v1", needs("a Gt 5", "a Lt 3")) | {"apiVersion": "placement.kubernetes-fleet.io/v1"}
    assert '"a Gt 5 and Lt 3": no cluster can meet both' in admin.create(placement)


def test_an_object_stored_with_a_fault_stays_editable_and_deletable(admin, stored_with_faults):
    assert {obj["kind"] for obj in stored_with_faults} == {CRP, RP, MEMBER, REPLICA_SPREAD}
    edits = {MEMBER: {"heartbeatPeriodSeconds": 5}, REPLICA_SPREAD: {"maxReplicasPerCluster": 5}}
    for obj in stored_with_faults:
        edit = edits.get(obj["kind"], {"revisionHistoryLimit": 5})
        assert admin.patch(obj, {"metadata": {"finalizers": ["example.com/hold"]}}) is None
        assert admin.patch(obj, {"status": {"conditions": []}}, "status") is None
        assert admin.patch(obj, {"spec": edit}) is None
        assert admin.delete(obj) is None


def test_a_stored_fault_can_be_repaired_and_excuses_no_new_one(admin, stored_with_faults):
    malformed = {"key": "a b", "operator": "Equal"}
    placement = next(it for it in stored_with_faults if it["spec"].get("policy", {}).get("tolerations") == [malformed])
    assert admin.patch(placement, {"spec": tolerating(GPU, malformed)}) is None
    assert admin.patch(placement, {"spec": tolerating(GPU)}) is None
    assert '"c d": as a toleration' in admin.patch(placement, {"spec": tolerating(malformed, {"key": "c d"})})


def test_very_large_objects_fit_the_cost_budget(hub, admin):
    keys = [f"platform.example.com/a-long-label-{number}" for number in range(100)]
    tests = [{"key": key, "operator": "In", "values": [f"value-{n}" for n in range(10)]} for key in keys[:5]]
    term = {"labelSelector": {"matchLabels": dict.fromkeys(keys[:10], "value"), "matchExpressions": tests}}
    policy = required(*[term | comparing(*[f"{RESOURCES}available-nvidia.com/gpu Eq 1"] * 20)] * 10)["policy"]
    affinity = policy["affinity"]["clusterAffinity"] | preferring(*[term] * 100)["clusterAffinity"]
    tolerations = [{"key": key, "value": "value"} for key in keys]
    spec = pick("N", numberOfClusters=1, affinity={"clusterAffinity": affinity}, tolerations=tolerations)
    placement = hub.create(with_spec(CRP, "large", spec | selecting(*[CONFIG_MAPS | term] * 100)))
    assert admin.patch(placement, {"spec": {"revisionHistoryLimit": 5}}) is None
    assert admin.create(with_spec(MEMBER, "large", tainted(*((key, "value") for key in keys)))) is None
