"""Worked examples on one fleet of five. Scores are (spread, affinity)."""

from dataclasses import replace

import pytest

from apis.cluster import Taint
from hub.scheduler import Cluster
from tests.builders import labelled, pick_all, pick_n, sorted_by, spread_on

NODES = "kubernetes-fleet.io/node-count"
FOUR = {
    "a": Cluster("a", {"zone": "east", "env": "prod"}, properties={NODES: "2"}),
    "b": Cluster("b", {"zone": "east", "env": "prod"}, properties={NODES: "4"}),
    "c": Cluster("c", {"zone": "west", "env": "prod"}, properties={NODES: "6"}),
    "d": Cluster("d", {"zone": "west", "env": "dev"}, properties={NODES: "10"}),
}
FIVE = FOUR | {"e": Cluster("e", {"env": "dev"})}
ZONES = [spread_on("zone")]


def tainted(name):
    return FIVE | {name: replace(FIVE[name], taints=(Taint(key="closed", effect="NoSchedule"),))}


def test_a_taint_blocks_a_new_pick_and_evicts_nothing(scheduler):
    policy = pick_all([labelled(env="prod")])
    assert scheduler.run(policy, tainted("c")) == {"a": (0, 0), "b": (0, 0)}
    assert list(scheduler.last.rejected) == ["c", "d", "e"]
    assert scheduler.last.fulfilled
    assert scheduler.run(policy, tainted("a")).keys() == {"a", "b", "c"}


def test_ties_go_to_the_greater_name(scheduler):
    assert list(scheduler.run(pick_n(2), FIVE)) == ["e", "d"]
    assert list(scheduler.last.passed_over) == ["c", "b", "a"]


def test_preferred_weights_add_up(scheduler):
    policy = pick_n(3, preferred=[(20, labelled(env="prod")), (-30, labelled(zone="west"))])
    assert list(scheduler.run(policy, FIVE).items()) == [("b", (0, 20)), ("a", (0, 20)), ("e", (0, 0))]
    assert scheduler.last.passed_over == {"c": (0, -10), "d": (0, -30)}


@pytest.mark.parametrize(
    ("weight", "picks", "others"),
    [
        (10, {"d": (0, 10), "c": (0, 5)}, {"b": (0, 3), "e": (0, 0), "a": (0, 0)}),
        (-10, {"e": (0, 0), "a": (0, 0)}, {"b": (0, -3), "c": (0, -5), "d": (0, -10)}),
    ],
)
def test_a_sorter_shares_out_the_weight_and_rounds_halves_away_from_zero(scheduler, weight, picks, others):
    assert scheduler.run(pick_n(2, preferred=[(weight, sorted_by(NODES, "Descending"))]), FIVE) == picks
    assert scheduler.last.passed_over == others


def test_a_filtered_cluster_still_sets_the_sorters_range(scheduler):
    policy = pick_n(1, [labelled(env="prod")], [(50, sorted_by(NODES, "Ascending"))])
    assert scheduler.run(policy, FIVE) == {"a": (0, 50)}
    assert scheduler.last.passed_over == {"b": (0, 38), "c": (0, 25)}


@pytest.mark.parametrize(
    ("fleet", "picks"),
    [
        (FOUR, [("d", (-1, 0)), ("b", (1, 0)), ("c", (-1, 0))]),
        (FIVE, [("e", (0, 0)), ("d", (-1, 0)), ("b", (1, 0))]),
    ],
)
def test_spread_picks_one_at_a_time_and_records_each_rounds_score(scheduler, fleet, picks):
    assert list(scheduler.run(pick_n(3, spread=ZONES), fleet).items()) == picks


@pytest.mark.parametrize(
    ("mode", "picks", "rejected"),
    [("DoNotSchedule", {"b": (-1, 0)}, "acd"), ("ScheduleAnyway", {"b": (-1, 0), "a": (-1000, 0)}, "cd")],
)
def test_a_zone_without_candidates_still_counts_for_the_skew(scheduler, mode, picks, rejected):
    assert scheduler.run(pick_n(2, [labelled(zone="east")], spread=[spread_on("zone", 1, mode)]), FOUR) == picks
    assert list(scheduler.last.rejected) == list(rejected)
    assert scheduler.last.fulfilled == (mode == "ScheduleAnyway")


def test_spread_outranks_affinity(scheduler):
    policy = pick_n(2, preferred=[(100, labelled(zone="east"))], spread=[spread_on("zone", 2, "ScheduleAnyway")])
    assert scheduler.run(policy, FOUR) == {"b": (-1, 100), "d": (1, 0)}
    assert scheduler.last.passed_over["a"] == (-1, 100)


@pytest.mark.parametrize(("bound", "dropped"), [("bcd", "c"), ("cd", "b")])
def test_scaling_down_drops_the_unbound_first_and_then_the_lowest_recorded_score(scheduler, bound, dropped):
    scheduler.run(pick_n(3, spread=ZONES), FOUR)
    scheduler.bind(bound)
    scheduler.run(pick_n(2, spread=ZONES), FOUR)
    assert scheduler.states == dict.fromkeys("bcd", "Bound") | {dropped: "Unscheduled"}


def test_incumbents_win_ties_under_a_new_policy(scheduler):
    scheduler.run(pick_n(2, [labelled(zone="east")]), FIVE)
    scheduler.bind("ab")
    assert scheduler.run(pick_n(3), FIVE, "web-1") == dict.fromkeys("abe", (0, 0))
    assert scheduler.states == {"a": "Bound", "b": "Bound", "e": "Scheduled"}
    assert {binding.spec.scheduling_policy_snapshot_name for binding in scheduler.bindings.values()} == {"web-1"}
