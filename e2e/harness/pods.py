"""An agent that its chart runs in pods, behind the interface of `AgentProcess`."""

import signal
from typing import NoReturn

import pytest

from apis.names import SYSTEM_NAMESPACE
from e2e.harness.cluster import Cluster
from e2e.harness.waiting import eventually
from fleethub.charts import Side, release_name
from fleethub.local.request_counts import samples

LOG_LINES = 2000
POD_SECONDS = 120


class AgentPods:
    """Probes and metrics are the leader's. A test that needs the process itself is skipped at that point."""

    def __init__(self, cluster: Cluster, side: Side, *, ours: bool) -> None:
        """Only agents that we installed are ever stopped: tests of an outage count on the timing that we set."""
        self._cluster, self._side, self._ours = cluster, side, ours
        self.name = f"{release_name(side)} on {cluster.name}"
        self._replicas_before: int | None = None

    def _skip(self) -> NoReturn:
        pytest.skip(f"it needs the process of the {self.name}, which runs in pods: use the local provider")

    def start(self, *flags: str, leader_elect: bool = False, wait: bool = True, **variables: str) -> None:
        if flags or variables or leader_elect or self._replicas_before is None:
            self._skip()
        self._scale(self._replicas_before)
        self._replicas_before = None
        if wait:
            eventually(lambda: self.ready, POD_SECONDS)

    def kill(self) -> None:
        """A clean stop: the API has no way to send SIGKILL."""
        if not self._ours:
            pytest.skip(f"it stops the {self.name}: set FLEETHUB_E2E_IMAGE, so that the tests install it")
        deployment = self._cluster.get("Deployment", release_name(self._side), SYSTEM_NAMESPACE)
        assert deployment, f"the {self.name} is not installed"
        self._replicas_before = self._replicas_before or deployment["spec"]["replicas"]
        self._scale(0)
        labels = ",".join(f"{key}={value}" for key, value in deployment["spec"]["selector"]["matchLabels"].items())
        eventually(lambda: not self._cluster.list("Pod", SYSTEM_NAMESPACE, labels), POD_SECONDS)

    def _scale(self, replicas: int) -> None:
        self._cluster.patch("Deployment", release_name(self._side), {"spec": {"replicas": replicas}}, SYSTEM_NAMESPACE)

    def terminate(self) -> int | None:
        self._skip()

    def send(self, number: signal.Signals) -> None:
        self._skip()

    def replica(self) -> NoReturn:
        self._skip()

    @property
    def address(self) -> str:
        pytest.skip(f"it connects to the {self.name}, which runs in pods: use the local provider")

    @property
    def running(self) -> bool:
        return self.leader() is not None

    @property
    def ready(self) -> bool:
        return self.running and self.fetch("/readyz")[0] == 200

    def leader(self) -> str | None:
        """The name of the pod that holds the Lease."""
        lease = self._cluster.get("Lease", f"fleethub-{self._side}", SYSTEM_NAMESPACE)
        pod: str = lease["spec"].get("holderIdentity", "").partition("_")[0] if lease else ""
        return pod if pod and self._cluster.get("Pod", pod, SYSTEM_NAMESPACE) else None

    def fetch(self, target: str) -> tuple[int, str]:
        return self._cluster.fetch(
            f"/api/v1/namespaces/{SYSTEM_NAMESPACE}/pods/{eventually(self.leader)}:8080/proxy{target}"
        )

    def metric(self, name: str, /, **labels: str) -> float:
        return sum(value for has, value in samples(self.fetch("/metrics")[1], name) if labels.items() <= has.items())

    def log_text(self) -> str:
        """Empty while no pod leads."""
        pod = self.leader()
        query = f"container={release_name(self._side)}&tailLines={LOG_LINES}"
        return self._cluster.fetch(f"/api/v1/namespaces/{SYSTEM_NAMESPACE}/pods/{pod}/log?{query}")[1] if pod else ""

    def restore(self) -> None:
        if self._replicas_before is not None:
            self.start()
