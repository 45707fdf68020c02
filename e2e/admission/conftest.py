"""One API server for all admission tests. It gets the policies last, as a hub does that is upgraded."""

import subprocess
import sys

import pytest

from e2e.admission.callers import Caller
from e2e.admission.objects import RP, manifest, pod, with_spec
from e2e.admission.spec_cases import NAMED_CASES
from e2e.harness import eventually, providers
from fleethub.manifests import manifests_for
from kube.errors import ApiError


@pytest.fixture(scope="package")
def printed_manifests():
    command = [sys.executable, "-m", "fleethub", "manifests", "hub", "--no-workloads"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.fixture(scope="package")
def _hub_without_policies(tmp_path_factory):
    """The controller manager is what type-checks policies."""
    crds = [obj for obj in manifests_for("hub") if obj["kind"] == "CustomResourceDefinition"]
    with providers.bare_cluster(tmp_path_factory.mktemp("admission"), crds, controllers="*") as cluster:
        cluster.apply(manifest("v1", "Namespace", "fleet-system"))
        yield cluster


@pytest.fixture(scope="package")
def stored_with_faults(_hub_without_policies):
    """One object with each fault that the CRDs alone let in."""
    faulty = [
        with_spec(kind, f"old-{name}", case.refused)
        for name, (kind, case) in NAMED_CASES.items()
        if case.stored is None and kind == case.kinds[-1]
    ]
    stored = []
    for obj in (*faulty, with_spec(RP, "o" * 64, {})):
        try:
            stored.append(_hub_without_policies.create(obj))
        except ApiError as error:
            assert error.code == 422
    return stored


@pytest.fixture(scope="package")
def hub(_hub_without_policies, stored_with_faults, printed_manifests):
    cluster = _hub_without_policies
    cluster.kubectl("apply", "--filename=-", stdin=printed_manifests)
    eventually(lambda: "runs no workloads" in Caller(cluster).create(pod("default")))  # the last policy printed
    return cluster


@pytest.fixture(scope="package")
def admin(hub):
    return Caller(hub)
