import asyncio

import pytest
import rattler

from fleethub.local.binaries import binaries, install_binaries
from fleethub.local.errors import LocalFleetError


@pytest.fixture
def installs(monkeypatch, tmp_path):
    """Replaces the download. Holds an outcome for each expected attempt."""
    outcomes = []

    async def solve(*_, **__):
        return []

    async def install(records, prefix, **_):
        outcome = outcomes.pop(0)
        (prefix / "bin").mkdir(parents=True)
        await asyncio.sleep(0)  # lets a rival run
        (prefix / "bin" / outcome).touch()
        if outcome == "half":
            raise RuntimeError("connection\nreset")

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(rattler, "solve", solve)
    monkeypatch.setattr(rattler, "install", install)
    return outcomes


async def test_a_half_finished_install_is_done_again_from_scratch(installs):
    installs += ["half", "whole"]
    with pytest.raises(LocalFleetError, match=r"\(connection reset\): check the network"):
        await install_binaries(print)
    await install_binaries(print)
    assert [file.name for file in binaries().iterdir()] == ["whole"]


async def test_commands_that_start_together_install_once(installs):
    installs += ["first", "second"]
    await asyncio.gather(install_binaries(print), install_binaries(print))
    assert [file.name for file in binaries().iterdir()] == ["first"]
