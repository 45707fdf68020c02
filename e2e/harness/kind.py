"""The `kind` provider: creates clusters, loads the image, and leaves the rest to the `existing` provider."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from e2e.harness.existing import NAMES, existing_fleet
from e2e.harness.fleet import Fleet
from e2e.harness.programs import attempt, output_of
from fleethub.local.errors import LocalFleetError

IMAGE = "fleethub:e2e"
SOURCE = Path(__file__).parents[2]
_ADDRESS = "{{.NetworkSettings.Networks.kind.IPAddress}}"


@contextmanager
def kind_fleet(path: Path) -> Iterator[Fleet]:
    kubeconfig = path / "kind.kubeconfig"
    _require_programs(kubeconfig)
    output_of(kubeconfig, "docker", "build", "--tag", IMAGE, SOURCE)
    # Names of their own, so that no cluster of the user's is ever deleted.
    prefix = f"fleethub-{secrets.token_hex(2)}"
    clusters = [f"{prefix}-{name}" for name in NAMES]
    with ExitStack() as stack:
        for cluster in clusters:
            stack.callback(attempt, kubeconfig, "kind", "delete", "cluster", "--name", cluster)
            output_of(kubeconfig, "kind", "create", "cluster", "--name", cluster, "--wait", "5m")
            output_of(kubeconfig, "kind", "load", "docker-image", IMAGE, "--name", cluster)
        hub = output_of(kubeconfig, "docker", "inspect", "--format", _ADDRESS, f"{clusters[0]}-control-plane").strip()
        contexts = [f"kind-{cluster}" for cluster in clusters]
        yield stack.enter_context(existing_fleet(path, kubeconfig, contexts, IMAGE, f"https://{hub}:6443"))


def _require_programs(kubeconfig: Path) -> None:
    cure = "or run `make test`, which needs no containers"
    if missing := [program for program in ("docker", "kind") if not shutil.which(program)]:
        raise LocalFleetError(f"the kind provider needs {' and '.join(missing)} on the PATH: install them, {cure}")
    if (info := attempt(kubeconfig, "docker", "info")).returncode:
        raise LocalFleetError(f"Docker does not answer ({' '.join(info.stderr.split())}): start it, {cure}")
