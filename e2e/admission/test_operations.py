"""Admission of evictions, budgets and staged updates."""

import pytest

from apis.names import PLACEMENT_GROUP
from e2e.admission.callers import Caller
from e2e.admission.objects import grant
from e2e.admission.operation_cases import (
    APPROVALS,
    BUDGET,
    EVICTION,
    GATE,
    OPERATION_CASES,
    PAIR,
    RUN,
    RUNS,
    STRATEGIES,
    of_kind,
)
from e2e.admission.spec_cases import LONG_NAME
from e2e.harness import eventually

NAMED = {f"{kind.lower()}-{number}": (kind, it) for number, it in enumerate(OPERATION_CASES) for kind in it.kinds}


@pytest.mark.parametrize("case_name", NAMED)
def test_rule(hub, admin, case_name):
    kind, case = NAMED[case_name]
    if case.stored is None:
        accepted, refused = (admin.create(of_kind(kind, case_name, it)) for it in (case.accepted, case.refused))
    else:
        stored = hub.create(of_kind(kind, case_name, case.stored))
        accepted, refused = (admin.patch(stored, {"spec": it}) for it in (case.accepted, case.refused))
    assert accepted is None
    assert case.says in refused


@pytest.mark.parametrize("kind", RUNS)
def test_a_runs_name_fits_in_a_label(admin, kind):
    assert admin.create(of_kind(kind, "n" * 63, RUN)) is None
    assert LONG_NAME in admin.create(of_kind(kind, "n" * 64, RUN))


def test_a_repeated_stage_is_named(admin):
    stages = [{"name": name} for name in ("canary", "production", "production")]
    assert '"production": give each stage' in admin.create(of_kind(STRATEGIES[0], "twice", {"stages": stages}))


@pytest.mark.parametrize("limit", ["101%", "5", "-1%"])
def test_a_budgets_string_is_a_percentage(admin, limit):
    assert "spec.minAvailable" in admin.create(of_kind(BUDGET, "odd", {"minAvailable": limit}))


def test_people_answer_approvals_and_only_the_hub_reports_on_runs_and_evictions(hub, admin):
    hub.apply(*grant("operator", [{"kind": "User", "name": "operator"}], ([PLACEMENT_GROUP], ["*"], ["*"])))
    operator, report = Caller(hub, user="operator"), {"status": {"conditions": []}}
    for kind in APPROVALS:
        request = hub.create(of_kind(kind, "guarded", GATE))
        eventually(lambda request=request: operator.patch(request, report, "status") is None)
    for obj in (*(of_kind(kind, "guarded", RUN) for kind in RUNS), of_kind(EVICTION, "guarded", PAIR)):
        assert operator.create(obj) is None
        hub.create(obj)
        assert "only the hub writes this status" in operator.patch(obj, report, "status")
        assert admin.patch(obj, report, "status") is None
