"""Sets the conditions in a run's status, which are updated one at a time and never removed."""

from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from apis.conditions import Verdict, find, stamp
from apis.staged import ClusterUpdate, StageStatus, TaskStatus, UpdateRun, UpdateRunStatus

Marked = TypeVar("Marked", UpdateRunStatus, StageStatus, ClusterUpdate, TaskStatus)


def holds(entry: Marked, type_: str) -> bool:
    return (condition := find(entry.conditions, type_)) is not None and condition.status == "True"


@dataclass(frozen=True)
class Marker:
    generation: int
    now: datetime

    def __call__(self, entry: Marked, *verdicts: Verdict) -> Marked:
        """The entry with these verdicts, and with all its conditions at the run's present generation."""
        merged = {it.type: it.verdict for it in entry.conditions} | {it.type: it for it in verdicts}
        conditions = stamp(merged.values(), entry.conditions, self.generation, self.now)
        return entry if conditions == entry.conditions else entry.model_copy(update={"conditions": conditions})

    def renewed(self, stage: StageStatus) -> StageStatus:
        lists = ("clusters", "before_stage_task_status", "after_stage_task_status")
        return self(stage).model_copy(update={name: tuple(map(self, getattr(stage, name))) for name in lists})


def failed(run: UpdateRun, message: str, now: datetime, status: UpdateRunStatus | None = None) -> UpdateRunStatus:
    """The run's last status. Bindings stay as they are: nothing rolls back."""
    mark, status = Marker(run.metadata.generation, now), status or run.status
    if not run.initialized:
        return mark(status, Verdict("Initialized", "False", "UpdateRunInitializedFailed", message))
    return mark(
        status, *(Verdict(type_, "False", "UpdateRunFailed", message) for type_ in ("Progressing", "Succeeded"))
    )
