"""The oldest Kubernetes that the charts accept has less CEL than today's, and other estimates of its cost."""

import re

import pytest
import yaml

from e2e.admission.callers import Caller
from e2e.admission.objects import with_spec
from e2e.admission.spec_cases import NAMED_CASES
from e2e.harness import eventually, providers
from e2e.install.helm import RESTRICTED_NAMESPACE, install
from fleethub.charts import chart_path


def oldest(side):
    return re.fullmatch(
        r">=(1\.\d+)\.0-0", yaml.safe_load((chart_path(side) / "Chart.yaml").read_text())["kubeVersion"]
    )[1]


@pytest.fixture
def cluster(tmp_path):
    (version,) = {oldest("hub"), oldest("member")}
    with providers.bare_cluster(tmp_path, (), controllers="", packages=(f"kubernetes-server {version}.*",)) as started:
        assert f'"gitVersion": "v{version}.' in started.fetch("/version")[1]
        yield started


def test_both_charts_install_and_the_rules_hold(cluster):
    cluster.apply(RESTRICTED_NAMESPACE)
    install(cluster, "member")
    install(cluster, "hub")
    admin = Caller(cluster)
    for name, (kind, case) in NAMED_CASES.items():
        if case.stored is None:
            accepted, refused = (with_spec(kind, name, spec) for spec in (case.accepted, case.refused))
            eventually(lambda refused=refused, case=case: case.says in (admin.create(refused) or ""))
            assert admin.create(accepted) is None
