"""Worked examples with StatefulSets."""

from collections import Counter

import pytest

from tests.builders import pick_fixed
from tests.hub.spread.objects import capped
from tests.hub.spread.world import World


def no_ordinal_twice(world):
    running = Counter(ordinal for pods in world.pods.values() for ordinal in pods)
    assert max(running.values(), default=1) == 1, world.pods


def stateful(*arguments, **options):
    world = World(*arguments, kind="StatefulSet", **options)
    world.watchers.append(no_ordinal_twice)
    return world.settle()


def span(start, end):
    return list(range(start, end))


def test_under_subsets_the_ordinal_alone_decides():
    world = stateful("a b c", 12, capped(a=5, b=5, c=None))
    assert world.pods == {"a": span(0, 5), "b": span(5, 10), "c": [10, 11]}
    assert [entry.ordinal_start for entry in world.status.placements] == [0, 5, 10]
    untouched = world.works["a"]
    assert world.scale(7).settle().pods == {"a": span(0, 5), "b": [5, 6]}
    assert world.works["a"] == untouched


def test_a_subset_without_a_cluster_keeps_its_range():
    world = stateful("a c", 12, capped(a=5, b=5, c=None))
    assert (world.pods, world.status.pending_replicas) == ({"a": span(0, 5), "c": [10, 11]}, 5)
    assert world.join("b").settle().pods["b"] == span(5, 10)


@pytest.mark.parametrize(
    ("per_cluster", "blocks"), [({}, [span(0, 5)]), ({"maxReplicasPerCluster": 3}, [[0, 1, 2], [3, 4]])]
)
def test_a_subset_is_one_cluster_unless_it_is_cut_into_blocks(per_cluster, blocks):
    pods = stateful("a1 a2 a3 b", 7, capped(a=5, b=None) | per_cluster).pods
    assert pods.pop("b") == [5, 6]
    assert sorted(pods.values()) == blocks


@pytest.mark.parametrize(
    ("policy", "blocks"),
    [
        ("MaxFillup", [span(0, 5), [5]]),
        ("EvenSpread", [[0, 1], [5, 6], [10, 11]]),
        ("Weighted", [[0, 1], [5, 6], [10, 11]]),
    ],
)
def test_under_the_other_policies_each_cluster_keeps_one_block(policy, blocks):
    world = stateful("a b c", 6, {"policy": policy, "maxReplicasPerCluster": 5})
    before = world.pods
    assert sorted(before.values()) == blocks
    assert sorted(world.scale(0).settle().scale(15).settle().pods.values()) == [span(0, 5), span(5, 10), span(10, 15)]
    assert world.scale(6).settle().pods == before


def test_ranges_begin_at_the_workloads_own_start():
    assert stateful("a b", 3, capped(a=2, b=None), ordinals={"start": 100}).pods == {"a": [100, 101], "b": [102]}


def test_two_clusters_swap_their_ranges():
    world = stateful("a b", 4, capped(a=2, b=2)).edit(capped(b=2, a=2)).decide()
    assert world.condition("Ready").reason == "OrdinalsInUse"
    assert world.settle().pods == {"a": [2, 3], "b": [0, 1]}


def test_ordinals_wait_for_a_dropped_cluster_that_is_silent():
    world = stateful("a b", 2, {"maxReplicasPerCluster": 5}, pick_fixed("a"))
    assert world.silence("a").pick(pick_fixed("b")).settle().pods == {"a": [0, 1]}
    assert world.revive("a").settle().pods == {"b": [0, 1]}


def test_a_silent_cluster_is_sent_no_other_ordinals():
    world = stateful("a b c", 15, {"maxReplicasPerCluster": 5})
    (middle,) = (name for name, pods in world.pods.items() if pods == span(5, 10))
    sent = world.works[middle]["spec"]
    assert world.silence(middle).edit({"maxReplicasPerCluster": 1}).settle().works[middle]["spec"] == sent
    assert sorted(world.revive(middle).settle().pods.values()) == [[0], [1], [2]]
