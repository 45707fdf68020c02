import pytest

from hub.membership import objects
from hub.membership.status import READY, Pulse, can_wait, member_status, report_of, seconds_to_silence
from tests.builders import NOW, after, agent, condition, member, reasons


def status_of(reported, stored=None, silent=False, now=NOW):
    return member_status(stored or member(), reported.status, READY, None, silent, now)


@pytest.mark.parametrize(
    ("agents", "ready", "joined", "healthy"),
    [
        ([agent()], "True", ("True", "MemberClusterJoined"), "True"),
        ([agent(healthy="False")], "True", ("True", "MemberClusterJoined"), "False"),
        ([agent(joined="False")], "False", ("False", "MemberClusterLeft"), "True"),
        ([agent(joined="Unknown", healthy=None)], "True", ("Unknown", "MemberClusterJoinStateUnknown"), "Unknown"),
        ([agent(type_="Other")], "True", ("Unknown", "MemberClusterJoinStateUnknown"), "Unknown"),
        ([], "True", ("Unknown", "MemberClusterJoinStateUnknown"), "Unknown"),
    ],
)
def test_the_hubs_conditions_follow_the_member_agent(agents, ready, joined, healthy):
    found = {type_: (status, reason) for type_, status, reason in reasons(status_of(member(*agents)).conditions)}
    assert (found["ReadyToJoin"][0], found["Joined"], found["Healthy"][0]) == (ready, joined, healthy)


def test_a_silent_member_is_unhealthy_and_still_joined():
    assert reasons(status_of(member(agent()), silent=True).conditions)[1:] == [
        ("Joined", "True", "MemberClusterJoined"),
        ("Healthy", "False", "MemberAgentHeartbeatLost"),
    ]


def test_the_report_replaces_the_stored_one_and_cannot_speak_for_the_hub():
    stored = member(agent(), conditions=[condition("Dropped")], namespaces={"old": ""})
    status = status_of(member(agent(), conditions=[condition("Collected"), condition("Joined", "False")]), stored)
    assert [each.type for each in status.conditions] == ["ReadyToJoin", "Joined", "Healthy", "Collected"]
    assert {(c.status, c.observed_generation) for c in (*status.conditions, *status.member_agent.conditions)} == {
        ("True", 3)
    }
    assert status.namespaces == {}


def test_without_a_report_the_stored_status_stands():
    stored = member().model_copy(update={"status": status_of(member(agent(), namespaces={"shop": ""}))})
    report = report_of(stored, member().status)
    assert member_status(stored, report, READY, None, False, after(60)) == stored.status


@pytest.mark.parametrize(("offset", "shown"), [(-5, -5), (-3600, 0), (3600, 0)])
def test_a_beat_that_the_hub_saw_counts_whatever_the_members_clock_says(offset, shown):
    pulse = Pulse.of(after(offset), Pulse(after(offset - 60), after(-60), 40), NOW, 100)
    assert (pulse.shown, pulse.heard) == (after(shown), 100)
    assert Pulse.of(after(offset), pulse, after(50), 150) == pulse


@pytest.mark.parametrize(("listening_since", "least", "left"), [(0, 60, 80), (0, 300, 200), (990, 60, 170)])
def test_silence_takes_three_beats_during_which_the_hub_listened(listening_since, least, left):
    assert seconds_to_silence(member(agent()), Pulse(NOW, NOW, 900), listening_since, least, 1000) == left


def test_a_restart_of_the_hub_does_not_revive_a_silent_member():
    silent = member(agent(), conditions=[condition("Healthy", "False", "MemberAgentHeartbeatLost")])
    assert seconds_to_silence(silent, Pulse.of(NOW, None, after(900), 1000), 1000, 60, 1000) == 0


@pytest.mark.parametrize(
    ("make", "namespace", "name"),
    [
        (objects.namespace, None, "fleet-member-a"),
        (objects.role, "fleet-member-a", "fleet-role-a"),
        (objects.role_binding, "fleet-member-a", "fleet-rolebinding-a"),
        (objects.internal_member_cluster, "fleet-member-a", "a"),
    ],
)
def test_a_members_objects_are_controlled_by_it(make, namespace, name):
    metadata = make(member())["metadata"]
    owner = {"apiVersion": "cluster.kubernetes-fleet.io/v1beta1", "kind": "MemberCluster", "name": "a"}
    assert (metadata.get("namespace"), metadata["name"]) == (namespace, name)
    assert metadata["ownerReferences"] == [owner | {"uid": "member-uid", "controller": True}]
    assert metadata["labels"]["kubernetes-fleet.io/is-fleet-resource"] == "true"


def test_a_member_can_report_and_cannot_give_itself_orders():
    rights = {
        (it, verb) for rule in objects.role(member())["rules"] for it in rule["resources"] for verb in rule["verbs"]
    }
    assert rights >= {("works", "watch"), ("works/status", "patch"), ("internalmemberclusters/status", "update")}
    assert not rights & {("works", "create"), ("works", "delete"), ("internalmemberclusters", "update")}
    assert not any("*" in right for right in rights)


@pytest.mark.parametrize(
    ("identity", "added"),
    [
        ({"kind": "Group", "name": "agents"}, {"apiGroup": "rbac.authorization.k8s.io"}),
        ({"kind": "ServiceAccount", "name": "agent", "namespace": "fleet-system"}, {}),
    ],
)
def test_the_identity_is_the_only_subject(identity, added):
    assert objects.role_binding(member(spec={"identity": identity}))["subjects"] == [identity | added]


@pytest.mark.parametrize(("metadata", "state"), [({}, "Join"), ({"deletionTimestamp": NOW}, "Leave")])
def test_deleting_a_member_asks_it_to_leave(metadata, state):
    internal = objects.internal_member_cluster(member(metadata=metadata, spec={"heartbeatPeriodSeconds": 5}))
    assert internal["spec"] == {"state": state, "heartbeatPeriodSeconds": 5}


def test_a_name_must_fit_in_a_namespaces():
    assert [bool(objects.name_fault(name)) for name in ("a" * 50, "a" * 51, "a.b")] == [False, True, True]


def free(cpu, seconds):
    return {"resourceUsage": {"available": {"cpu": cpu}, "observationTime": after(seconds).isoformat()}}


@pytest.mark.parametrize(
    ("reported", "silent", "period", "waits"),
    [
        (member(agent(beat=after(60)), **free("1", 60)), False, 60, True),
        (member(agent(beat=after(120)), **free("1", 120)), False, 60, True),
        (member(agent(beat=after(180)), **free("1", 180)), False, 60, False),
        (member(agent(beat=after(120)), **free("1", 120)), False, 120, False),
        (member(agent(beat=after(60)), **free("2", 60)), False, 60, False),
        (member(agent(beat=after(60), healthy="False"), **free("1", 60)), False, 60, False),
        (member(agent(beat=after(60)), **free("1", 60)), True, 60, False),
    ],
    ids=["plain", "second", "third", "slow-member", "capacity", "health", "silence"],
)
def test_only_a_heartbeat_without_news_can_wait_and_not_for_long(reported, silent, period, waits):
    first = member(agent(), spec={"heartbeatPeriodSeconds": period}, **free("1", 0))
    stored = first.model_copy(update={"status": status_of(first)})
    assert can_wait(stored, status_of(reported, stored, silent)) is waits
