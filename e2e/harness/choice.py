"""Picks the provider of the shared fleet from the FLEETHUB_E2E_* variables. docs/installation.md lists them."""

import os
from contextlib import AbstractContextManager
from pathlib import Path

from e2e.harness import providers
from e2e.harness.existing import NAMES, existing_fleet
from e2e.harness.fleet import Fleet
from e2e.harness.kind import kind_fleet
from fleethub.local.errors import LocalFleetError


def provider_name() -> str:
    return _variable("PROVIDER") or "local"


def workload_image() -> str:
    """Empty unless the clusters cannot pull the images that the tests and the examples name."""
    return _variable("WORKLOAD_IMAGE")


def chosen_fleet(path: Path) -> AbstractContextManager[Fleet]:
    match provider_name():
        case "local":
            return providers.running_fleet(Path(_variable("DIR"))) if _variable("DIR") else providers.new_fleet(path)
        case "kind":
            return kind_fleet(path)
        case "existing":
            # Never KUBECONFIG: the tests must not find their way to a cluster by accident.
            if not _variable("KUBECONFIG"):
                raise LocalFleetError("set FLEETHUB_E2E_KUBECONFIG to a kubeconfig of clusters that are for testing")
            contexts = _variable("CONTEXTS").split(",") if _variable("CONTEXTS") else NAMES
            kubeconfig = Path(_variable("KUBECONFIG"))
            return existing_fleet(path, kubeconfig, contexts, _variable("IMAGE"), _variable("HUB_URL"))
    raise LocalFleetError(f"FLEETHUB_E2E_PROVIDER is {provider_name()}: use local, existing or kind")


def _variable(name: str) -> str:
    return os.environ.get(f"FLEETHUB_E2E_{name}", "")
