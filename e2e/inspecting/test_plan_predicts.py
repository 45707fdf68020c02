"""What `plan` predicts is what the hub then does, for many generated policies at once."""

import json
from collections import defaultdict
from random import Random

from e2e.harness import condition, eventually
from e2e.inspecting.commands import data, saved
from e2e.objects import CRP, ZONE, deployment, namespace, obj, pick_fixed, pick_n, placement, required
from fleethub.local.members import member_cluster

ZONES, TIERS = ("east", "west", "north"), ("gold", "silver", "bronze")
MEMBERS = [f"m{number}" for number in range(7)]
NAMES = [f"app-{number:02}" for number in range(24)]


def labels(random):
    return {ZONE: random.choice(ZONES), "tier": random.choice(TIERS)}


def term(random):
    key, values = random.choice([(ZONE, ZONES), ("tier", TIERS)])
    test = {
        "key": key,
        "operator": random.choice(["In", "NotIn"]),
        "values": random.sample(values, random.randint(1, 2)),
    }
    return {"labelSelector": {"matchExpressions": [test]}}


def policy(random, number):
    """Its type and tolerations depend on the number alone, since an edit may not change them."""
    if number % 6 == 0:
        return pick_fixed(*random.sample(MEMBERS, random.randint(1, 3)))
    affinity = required(*(term(random) for _ in range(random.randint(0, 2))))
    rules = {"affinity": affinity, "tolerations": [{"key": "spot", "operator": "Exists"}] * (number % 5 == 0)}
    if number % 6 == 1:
        return {"placementType": "PickAll", **rules}
    preferred = [{"weight": random.randint(-100, 100), "preference": term(random)} for _ in range(random.randint(0, 2))]
    affinity["clusterAffinity"]["preferredDuringSchedulingIgnoredDuringExecution"] = preferred
    mode = random.choice(["DoNotSchedule", "ScheduleAnyway"])
    constraints = [{"topologyKey": ZONE, "maxSkew": random.randint(1, 2), "whenUnsatisfiable": mode}] * random.randint(
        0, 1
    )
    return pick_n(random.randint(1, 4), topologySpreadConstraints=constraints, **rules)


def placements(random, names):
    return [placement(name, policy(random, NAMES.index(name))) for name in names]


def workloads(random):
    return [deployment(name, replicas=random.randint(1, 15)) for name in NAMES[1::4]]


def spreads(random):
    for name in NAMES[1::4]:
        target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
        way = random.choice(["MaxFillup", "EvenSpread", "Weighted"])
        spec = {"targetRef": target, "policy": way, "maxReplicasPerCluster": random.randint(3, 8)}
        yield obj("fleethub.dev/v1alpha1", "ReplicaSpread", "web", name, spec=spec)


def predicted(plan):
    """By placement: the share of each picked cluster."""
    outcome = {}
    for it in plan["placements"]:
        shares = {each["cluster"]: each["after"] for workload in it["replicas"] for each in workload["clusters"]}
        outcome[it["name"]] = {
            name: shares.get(name, 0) for name in (*it["kept"], *(each["name"] for each in it["added"]))
        }
    return outcome


def until_as_planned(hub, plan):
    def as_planned():
        assert all(condition(it, f"{CRP}Scheduled") for it in hub.list(CRP))
        found = defaultdict(dict)
        for it in hub.list("ClusterResourceBinding"):
            metadata = it["metadata"]
            if it["spec"]["state"] != "Unscheduled" and "deletionTimestamp" not in metadata:
                shares = json.loads(metadata.get("annotations", {}).get("fleethub.dev/shares", "{}")).values()
                owner = metadata["labels"]["kubernetes-fleet.io/parent-CRP"]
                found[owner][it["spec"]["targetCluster"]] = sum(share.get("assigned", 0) for share in shares)
        assert {name: found[name] for name in NAMES} == predicted(plan)

    eventually(as_planned, 120)


def test_the_hub_does_what_plan_predicts(start_hub, tmp_path):
    random, fleet = Random(7), start_hub()
    hub = fleet.hub
    fleet.simulate({name: labels(random) for name in MEMBERS})
    hub.patch("MemberCluster", "m3", {"spec": {"taints": [{"key": "spot", "effect": "NoSchedule"}]}})

    def plan_and_apply(*objects):
        file = saved(tmp_path / "change.yaml", *objects)
        plan = data(hub, "plan", "-f", file)
        assert any(it["changed"] for it in plan["placements"])
        hub.kubectl("apply", "-f", file)
        until_as_planned(hub, plan)
        return plan

    plan_and_apply(*map(namespace, NAMES), *spreads(random), *workloads(random), *placements(random, NAMES))
    # The hub sees one object change at a time, so a round makes at most one edit that moves a placement's replicas.
    edits = plan_and_apply(*placements(random, [it for it in NAMES if it not in NAMES[1::8]]), *workloads(random)[::2])
    assert sum(len(it["removed"]) for it in edits["placements"]) > 5
    plan_and_apply(
        member_cluster("m3", labels(random), 60) | {"spec": {**member_cluster("m3", {}, 60)["spec"], "taints": []}}
    )

    loss = data(hub, "plan", "--without", "m5")
    (dump := tmp_path / "fleet.yaml").write_text(hub.kubectl("get", "fleet", "-A", "-o", "yaml"))
    assert predicted(data(hub, "plan", "--offline", "-f", dump, "--without", "m5")) == predicted(loss)
    assert any(it["added"] for it in loss["placements"])
    hub.delete("MemberCluster", "m5")
    until_as_planned(hub, loss)
