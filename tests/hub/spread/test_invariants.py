"""What always holds, over random histories in which members lag behind the hub.

After changing the spread, search further: SPREAD_HISTORIES=70 pytest tests/hub/spread/test_invariants.py
"""

import os
from collections import Counter
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.builders import pick_all, pick_n
from tests.hub.spread.objects import ZONE, capped, weighted
from tests.hub.spread.world import World

NAMES = ["a1", "b1", "c1", "a2", "b2"]
POLICIES = ["MaxFillup", "EvenSpread", "Subsets", "Weighted"]
KINDS = ["Deployment", "StatefulSet"]
COUNTS, NAME = st.integers(0, 14), st.sampled_from(NAMES)
PERCENTAGES = [("20%", "20%", "60%"), ("50%", "30%", None), ("10%", "50%", "10%")]

few_examples = settings(max_examples=int(os.environ.get("SPREAD_HISTORIES", 5)))
every_policy = pytest.mark.parametrize("policy", POLICIES)
every_kind = pytest.mark.parametrize("kind", KINDS)


@st.composite
def spreads(draw, policy, kind):
    sites = draw(st.permutations("abc"))
    spec = {"policy": policy, "whenUnsatisfiable": draw(st.sampled_from(["DoNotSchedule", "ScheduleAnyway"]))}
    if (kind == "StatefulSet" and policy != "Subsets") or draw(st.booleans()):
        spec["maxReplicasPerCluster"] = draw(st.sampled_from([4, 2, 6, 1]))
    if policy == "Subsets":
        caps = st.tuples(*[st.sampled_from([3, 5, 1, 0, None])] * 3)
        caps |= st.sampled_from(PERCENTAGES) if kind == "Deployment" else st.nothing()
        spec |= capped(**dict(zip(sites, draw(caps), strict=True)))
    if policy == "Weighted" and draw(st.booleans()):
        spec |= weighted(**{site: draw(st.sampled_from([1, 2, 3, 0])) for site in sites})
    return spec


@dataclass
class History:
    start: dict
    events: list
    """Each with the members that then take a step, round by round."""

    def play(self, *watchers, after_event=lambda world: None):
        world = World("a1 b1 c1", **self.start)
        world.watchers += watchers
        world.settle()
        for (action, *arguments), rounds in self.events:
            happen(world, action, arguments)
            world.decide()
            for names in rounds:
                world.step(*names).decide()
            after_event(world)
        return world.settle()


def happen(world, action, arguments):
    about_a_member = action in ("silence", "revive", "remove", "relabel")
    if action == "join" and (arguments[0] in world.members or arguments[0] in world.bindings):
        return
    if not about_a_member or arguments[0] in world.members:
        getattr(world, action)(*arguments)


@st.composite
def histories(draw, policy, kind, failover=True):
    cpus = st.sampled_from([None, 3, 8])
    number = draw(st.sampled_from([None, 2, 3]))
    start = {
        "replicas": draw(st.sampled_from([9, 4, 13])),
        "spread": draw(spreads(policy, kind)),
        "policy": pick_n(number) if number else pick_all(),
        "failover": draw(st.sampled_from([None, "1m"])) if failover else None,
        "cpus": {name: draw(cpus) for name in NAMES[:3]},
        "cpu": draw(st.sampled_from([None, "1"])),
        "kind": kind,
    }
    event = st.one_of(
        st.tuples(st.just("scale"), COUNTS),
        st.tuples(st.just("edit"), spreads(policy, kind)),
        st.tuples(st.just("edit"), st.sampled_from(POLICIES).flatmap(lambda other: spreads(other, kind))),
        st.tuples(st.just("join"), st.sampled_from(NAMES[::-1]), cpus),
        st.tuples(st.sampled_from(["silence", "revive", "remove"]), NAME),
        st.tuples(st.just("relabel"), NAME, st.sampled_from("abc").map(lambda site: {ZONE: site, "site": site})),
        st.sampled_from([("wait", 60), ("reschedule",)]),
        st.tuples(st.just("pick"), st.integers(1, 4).map(pick_n)) if number else st.nothing(),
    )
    rounds = st.lists(st.sampled_from([NAMES, NAMES[:1], NAMES[1:], NAMES[::2], NAMES[1::2]]), max_size=3)
    return History(start, draw(st.lists(st.tuples(event, rounds), min_size=4, max_size=8)))


@every_kind
@every_policy
@few_examples
@given(st.data())
def test_shares_and_pending_add_up_and_no_share_exceeds_its_room(policy, kind, data):
    def check(world):
        assert world.status.pending_replicas >= 0
        assert sum(world.shares.values()) + world.status.pending_replicas == world.obj["spec"]["replicas"]
        for name in (name for name in world.picked if not world.members[name].silent):
            cpus = world.members[name].cpus if history.start["cpu"] else None
            assert all(
                world.shares[name] <= room for room in (cpus, world.spread.spec.max_replicas_per_cluster) if room
            )

    history = data.draw(histories(policy, kind))
    world = history.play(after_event=check)
    world.revive(*world.members).settle()
    check(world)
    assert {name: len(pods) for name, pods in world.pods.items()} == +Counter(world.shares), "it all comes to run"


@every_kind
@every_policy
@few_examples
@given(st.data())
def test_growing_only_gives_shrinking_only_takes_and_nothing_else_moves(policy, kind, data):
    world = data.draw(histories(policy, kind)).play()
    for replicas in data.draw(st.lists(COUNTS, min_size=2, max_size=3)):
        before, was, homes = Counter(world.shares), world.obj["spec"]["replicas"], world.pods
        after = Counter(world.scale(replicas).decide().shares)
        assert replicas < was or not before - after
        assert replicas > was or not after - before
        assert Counter(world.decide().shares) == after
        world.settle()
        if kind == "StatefulSet":
            for name, pods in world.pods.items():
                assert not any(set(pods) & set(old) for other, old in homes.items() if other != name)


@every_policy
@few_examples
@given(st.data())
def test_ties_break_the_same_way_every_time(policy, data):
    history = data.draw(histories(policy, data.draw(st.sampled_from(KINDS))))
    spread, order = history.start, data.draw(st.permutations(NAMES))
    assert World(" ".join(order), **spread).decide().shares == World(" ".join(NAMES), **spread).decide().shares
    assert history.play().pods == history.play().pods


@pytest.mark.parametrize("spread", [{}, {"policy": "EvenSpread"}, {"policy": "Weighted"}, weighted(a=1, b=1, c=1)])
def test_ties_break_differently_from_one_workload_to_the_next(spread):
    totals = sum((Counter(World("a b c", 1, spread, name=f"w{n}").decide().shares) for n in range(45)), Counter())
    assert all(totals[name] >= 7 for name in "abc")


@every_policy
@settings(few_examples, max_examples=2 * few_examples.max_examples)
@given(st.data())
def test_no_ordinal_is_in_two_clusters_at_any_moment(policy, data):
    def check(world):
        ordinals = [ordinal for pods in world.pods.values() for ordinal in pods]
        assert len(ordinals) == len(set(ordinals)), world.pods

    world = data.draw(histories(policy, "StatefulSet")).play(check)
    world.revive(*world.members).settle()


@every_policy
@few_examples
@given(st.data())
def test_a_count_is_no_revision_and_waits_for_no_rollout(policy, data):
    world = data.draw(histories(policy, data.draw(st.sampled_from(KINDS)))).play()
    world.revive(*world.members).settle()
    assert len(world.revisions) == 1
    world.release("app:bad").settle().scale(data.draw(COUNTS)).settle()
    assert len(world.revisions) == 2
    assert all(len(world.members[name].pods) >= share for name, share in world.shares.items())


@every_policy
@settings(few_examples, max_examples=2 * few_examples.max_examples)
@given(st.data())
def test_on_a_move_new_replicas_are_ready_before_old_ones_go(policy, data):
    floor, members = 0, set()

    def check(world):
        """Once ready, replicas are owed for as long as that many are placed. A destroyed cluster takes its own."""
        nonlocal floor, members
        live = [name for name, work in world.works.items() if "deletionTimestamp" not in work["metadata"]]
        staying = sum(min(world.members[name].ready, world.share(name).replicas) for name in live)
        floor = min(floor, world.status.placed_replicas) if members <= world.members.keys() else 0
        assert staying >= floor
        floor, members = staying, set(world.members)

    data.draw(histories(policy, "Deployment")).play(check)


@every_kind
@every_policy
@few_examples
@given(st.data())
def test_a_silent_clusters_share_is_frozen(policy, kind, data):
    """Failover is on only where it must do nothing."""
    history = data.draw(histories(policy, kind, failover=kind == "StatefulSet"))
    world = history.play()
    world.revive(*world.members).scale(8).settle()
    name = max(world.picked, key=world.shares.get, default=None)
    if not (name and world.shares[name]):
        return
    share, sent = world.shares[name], world.works[name]["spec"]
    world.silence(name).wait(3600).settle().scale(14).settle().join("c2").settle().scale(8).settle()
    assert (world.shares[name], world.works[name]["spec"]) == (share, sent)
