"""Filter, score and select: runs the plugins over the fleet. It knows nothing of bindings or placement types."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from apis.policy import Policy
from hub.scheduler.cluster import Cluster


class Request(Policy):
    """A policy as the scheduler serves it, with today's numberOfClusters."""

    namespace: str = ""
    """The placement's namespace. Empty for a ClusterResourcePlacement."""
    cautious: bool = False
    """The placement fails over, so it picks no member that is out."""
    fresh: bool = False
    """The user has asked for a fresh decision, so an outage counts against an earlier pick too."""


@dataclass(frozen=True, slots=True)
class Rejection:
    reason: str
    """It is stored in statuses, so it should not hold a time or a figure that keeps changing."""
    passing: bool = False
    """An outage. It keeps a placement from coming to a cluster, and is no reason to leave one."""


class Mismatch(NamedTuple):
    """One thing that a filter asks for and a cluster lacks. It is never stored, so it may hold changing figures."""

    subject: str
    required: str
    actual: str


class Term(NamedTuple):
    """One part of the affinity score."""

    rule: str
    points: Callable[[Cluster], int]
    actual: Callable[[Cluster], str] = lambda _: ""
    """What the term reads of a cluster."""


class Balance(Protocol):
    """A score that depends on the picks so far. Clusters of one domain share it."""

    def domain(self, cluster: Cluster) -> Hashable: ...

    def judge(self, domain: Hashable) -> int | Rejection:
        """The spread score of one more pick in this domain."""

    def add(self, cluster: Cluster) -> None:
        """Count a pick."""


class Plugin:
    """One rule of scheduling. Override what the rule needs; each method must be a pure function."""

    def filter(self, policy: Request, cluster: Cluster) -> Rejection | None:
        """Why PickAll and PickN may not pick the cluster."""
        return None

    def scorer(self, policy: Request, fleet: Collection[Cluster]) -> Callable[[Cluster], int] | None:
        """A function that adds to each candidate's affinity score, for PickN."""
        return None

    def balances(self, policy: Request, fleet: Collection[Cluster]) -> Iterable[Balance]:
        """What adds to each candidate's spread score, for PickN."""
        return ()

    def properties(self, policy: Request) -> Iterable[str]:
        """The properties that the rule reads as quantities. Only a change to these schedules the placement again."""
        return ()

    # The hub never calls the methods below. They give `fleethub explain` its details.

    def mismatches(self, policy: Request, cluster: Cluster) -> Iterable[Mismatch]:
        """The values behind a rejection by `filter`."""
        return ()

    def terms(self, policy: Request, fleet: Collection[Cluster]) -> Iterable[Term]:
        """The parts whose sum `scorer` gives."""
        scorer = self.scorer(policy, fleet)
        return [Term(type(self).__name__, scorer)] if scorer else []

    def describe(self, balance: Balance, cluster: Cluster) -> Mismatch:
        """What one of its `balances` asks for, and how one more pick of this cluster would stand."""
        return Mismatch(type(self).__name__, "", str(balance.domain(cluster)))


class Score(NamedTuple):
    """Compared part by part, never summed."""

    spread: int
    affinity: int


class _Candidate(NamedTuple):
    """In the order of comparison: the greater one wins."""

    affinity: int
    incumbent: bool
    name: str


@dataclass(frozen=True)
class Ranking:
    picked: dict[str, Score]
    """In the order of picking, each with the score of its own round."""
    passed_over: dict[str, Score]
    """Best first, as in the last round."""
    rejected: dict[str, Rejection]


@dataclass(frozen=True)
class Framework:
    plugins: Sequence[Plugin]

    def properties(self, policy: Request) -> set[str]:
        return {name for plugin in self.plugins for name in plugin.properties(policy)}

    def filter(
        self, policy: Request, clusters: Iterable[Cluster], incumbents: Collection[str]
    ) -> tuple[list[Cluster], dict[str, Rejection]]:
        """The clusters that pass, and the first objection to each other one. Incumbents ran an earlier policy."""
        filters = [plugin.filter for plugin in self.plugins if type(plugin).filter is not Plugin.filter]
        passed, rejected = [], {}
        for cluster in clusters:
            for check in filters:
                rejection = check(policy, cluster)
                if rejection and not (rejection.passing and cluster.name in incumbents):
                    rejected[cluster.name] = rejection
                    break
            else:
                passed.append(cluster)
        return passed, rejected

    def select(
        self,
        policy: Request,
        fleet: Collection[Cluster],
        held: Collection[str],
        incumbents: Collection[str],
        count: int,
    ) -> Ranking:
        """Pick `count` clusters beside those held, one at a time."""
        passed, rejected = self.filter(policy, (cluster for cluster in fleet if cluster.name not in held), incumbents)
        scorers = [scorer for plugin in self.plugins if (scorer := plugin.scorer(policy, fleet))]
        balances = [balance for plugin in self.plugins for balance in plugin.balances(policy, fleet)]
        by_name = {cluster.name: cluster for cluster in fleet}

        def count_pick(name: str) -> None:
            for balance in balances:
                balance.add(by_name[name])

        for name in held:
            count_pick(name)

        # Candidates that share all their domains rank the same way in every round, so a round compares only the
        # best of each group.
        groups: dict[tuple[Hashable, ...], list[_Candidate]] = {}
        for cluster in passed:
            candidate = _Candidate(sum(score(cluster) for score in scorers), cluster.name in incumbents, cluster.name)
            groups.setdefault(tuple(balance.domain(cluster) for balance in balances), []).append(candidate)
        for group in groups.values():
            group.sort()

        picked: dict[str, Score] = {}
        spreads: dict[tuple[Hashable, ...], int | Rejection] = {}
        while len(picked) < count:
            spreads = {domains: _judge(balances, domains) for domains, group in groups.items() if group}
            best = [(spread, groups[key][-1], key) for key, spread in spreads.items() if isinstance(spread, int)]
            if not best:
                break
            spread, candidate, domains = max(best)
            groups[domains].pop()
            picked[candidate.name] = Score(spread, candidate.affinity)
            count_pick(candidate.name)

        rest: list[tuple[int, _Candidate]] = []
        for domains, outcome in spreads.items():
            if isinstance(outcome, Rejection):
                rejected |= {candidate.name: outcome for candidate in groups[domains]}
            else:
                rest += ((outcome, candidate) for candidate in groups[domains])
        rest.sort(reverse=True)
        return Ranking(picked, {each.name: Score(spread, each.affinity) for spread, each in rest}, rejected)


def _judge(balances: Sequence[Balance], domains: Sequence[Hashable]) -> int | Rejection:
    total = 0
    for balance, domain in zip(balances, domains, strict=True):
        outcome = balance.judge(domain)
        if isinstance(outcome, Rejection):
            return outcome
        total += outcome
    return total
