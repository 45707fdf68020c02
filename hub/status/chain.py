"""The chain of conditions from Scheduled to Available: for one cluster, and summed up for a placement."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from apis.conditions import Verdict, current, some
from apis.placement import Placement
from hub.status.binding import ClusterState

Chain = tuple[Verdict, ...]


class Stage(NamedTuple):
    """A stage after Scheduled, with a placement's reasons for it."""

    name: str
    true: str
    false: str
    unknown: str
    done: str


STAGES = (
    Stage("RolloutStarted", "RolloutStarted", "RolloutNotStartedYet", "RolloutStartedUnknown", "Rolled out"),
    Stage("Overridden", "NoOverrideSpecified", "OverriddenFailed", "OverriddenPending", "Rendered"),
    Stage("WorkSynchronized", "WorkSynchronized", "WorkNotSynchronizedYet", "WorkSynchronizedUnknown", "Synchronized"),
    Stage("Applied", "ApplySucceeded", "ApplyFailed", "ApplyPending", "Applied"),
    Stage("Available", "ResourceAvailable", "ResourceNotAvailableYet", "ResourceAvailableUnknown", "Available"),
)
_DIFF_REPORTED = Stage(
    "DiffReported", "DiffReportingCompleted", "DiffReportingIncompleteOrFailed", "DiffReportingPending", "Compared"
)
_UNKNOWN = {stage.name: stage.unknown for stage in (*STAGES, _DIFF_REPORTED)}
_NOT_REACHED = Verdict("RolloutStarted", "Unknown", _UNKNOWN["RolloutStarted"], "No rollout has reached the cluster")


def stages_of(placement: Placement) -> tuple[Stage, ...]:
    return (*STAGES[:3], _DIFF_REPORTED) if placement.spec.strategy.apply_strategy.type == "ReportDiff" else STAGES


def cluster_chain(state: ClusterState) -> Chain:
    """Waiting for a member is Unknown here, so that False always means trouble or a hold."""
    binding, progress = state.binding, state.progress
    scheduled = Verdict("Scheduled", "True", "Scheduled", binding.spec.cluster_decision.reason)
    theirs = current(binding.status.conditions, "RolloutStarted", binding.metadata.generation)
    rollout = state.rollout or (theirs.verdict if theirs else _NOT_REACHED)
    if not rollout.holds:
        return scheduled, rollout
    if not progress.chain:
        return scheduled, rollout, Verdict("Overridden", "Unknown", _UNKNOWN["Overridden"], "Nothing is reported yet")
    *passed, last = progress.chain
    if progress.waiting:
        last = last._replace(status="Unknown", reason=_UNKNOWN[last.type])
    return scheduled, rollout, *passed, last


def failing(chain: Chain) -> bool:
    return chain[-1].status == "False" and chain[-1].type != "RolloutStarted"


def summed_up(chains: Mapping[str, Chain], stages: Iterable[Stage]) -> Chain:
    """The stages after Scheduled over these clusters. The last one names a failure even if it is in a later stage."""
    verdicts: list[Verdict] = []
    overridden = any(verdict.reason == "OverriddenSucceeded" for chain in chains.values() for verdict in chain[2:3])
    for stage in stages if chains else ():
        # A chain may also end early because the cluster was last rolled out under another apply strategy.
        stopped = {name: chain[-1] for name, chain in chains.items() if not _passes(chain, stage)}
        if not stopped:
            reason = "OverriddenSucceeded" if stage.name == "Overridden" and overridden else stage.true
            verdicts.append(
                Verdict(stage.name, "True", reason, f"{stage.done} on {len(chains)} of {len(chains)} clusters")
            )
            continue
        refused = any(verdict.status == "False" for verdict in stopped.values())
        example = min((name for name, chain in chains.items() if failing(chain)), default=min(stopped))
        message = (
            f"{stage.done} on {len(chains) - len(stopped)} of {len(chains)} clusters, not on {some(stopped)}. "
            f"On {example}: {chains[example][-1].message}"
        )
        verdicts.append(
            Verdict(stage.name, "False", stage.false, message)
            if refused
            else Verdict(stage.name, "Unknown", stage.unknown, message)
        )
        break
    return tuple(verdicts)


def _passes(chain: Chain, stage: Stage) -> bool:
    return any(verdict.type == stage.name and verdict.holds for verdict in chain)
