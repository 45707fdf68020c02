"""What valid staged update runs and strategies are, beyond their schemas."""

from apis.admission.checks import Check, distinct, listed, spec_policy, text
from apis.model import Json, Rule
from apis.staged import ClusterStagedUpdateRun, ClusterStagedUpdateStrategy, StagedUpdateRun, StagedUpdateStrategy

_BEFORE, _AFTER = listed("stage.beforeStageTasks"), listed("stage.afterStageTasks")


def policies() -> list[Json]:
    return [
        *spec_policy("update-runs", (ClusterStagedUpdateRun, StagedUpdateRun), _runs()),
        *spec_policy("update-strategies", (ClusterStagedUpdateStrategy, StagedUpdateStrategy), _strategies()),
    ]


def _runs() -> list[Check | Rule]:
    return [
        Check("size(self.metadata.name) <= 63", "shorten the name to at most 63 characters"),
        *(
            Rule(
                f"{text(f'self.spec.{field}')} == {text(f'oldSelf.spec.{field}')}",
                f"a run's {field} is fixed: create a new run",
            )
            for field in ("placementName", "resourceSnapshotIndex", "stagedRolloutStrategyName")
        ),
        Rule(
            "self.spec.state != 'Initialize' || oldSelf.spec.state == 'Initialize'",
            "a run does not go back to Initialize: set state to Run or Stop",
        ),
        Rule(
            "self.spec.state != 'Stop' || oldSelf.spec.state != 'Initialize'",
            "a run in the state Initialize has nothing to stop: leave it so, or delete it",
        ),
    ]


def _strategies() -> list[Check]:
    def of_each_stage(holds: str, message: str) -> Check:
        return Check(holds, message, {"stage": "self.spec.stages"}, of="stage.name")

    return [
        distinct("self.spec.stages.map(stage, stage.name)", "give each stage a name of its own"),
        of_each_stage(
            "type(stage.maxConcurrency) != int || stage.maxConcurrency >= 1",
            "as maxConcurrency, use a number of 1 or more, or a percentage",
        ),
        of_each_stage(
            " && ".join(f"{it}.all(task, task.type != 'Approval' || !has(task.waitTime))" for it in (_BEFORE, _AFTER)),
            "remove waitTime from the Approval task, or add a TimedWait task for it",
        ),
        of_each_stage(
            f"{_BEFORE}.all(task, task.type != 'TimedWait')",
            "move the TimedWait from beforeStageTasks to the afterStageTasks of the stage before",
        ),
        of_each_stage(
            f"{_AFTER}.all(task, task.type != 'TimedWait' || {text('task.waitTime')}.matches('[1-9]'))",
            "give the TimedWait task a waitTime above zero, such as 10m",
        ),
        of_each_stage(
            f"{_AFTER}.all(task, {_AFTER}.exists_one(other, other.type == task.type))",
            "in afterStageTasks, keep one task of each type",
        ),
    ]
