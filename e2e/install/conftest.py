import pytest

from e2e.harness.loop import run
from fleethub.local.binaries import install_binaries


@pytest.fixture(scope="package", autouse=True)
def _helm_is_installed():
    run(install_binaries(print))
