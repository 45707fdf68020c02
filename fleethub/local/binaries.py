"""Installs Kubernetes' programs from conda-forge into the user's cache, once."""

import asyncio
import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import rattler

from fleethub.local.errors import LocalFleetError
from fleethub.local.locks import try_lock

PACKAGES = ("kubernetes-server 1.34.*", "kubernetes-client 1.34.*", "etcd ==3.4.16", "kubernetes-helm 4.2.*")


def binaries(packages: tuple[str, ...] = PACKAGES) -> Path:
    """The folder of etcd, kube-apiserver, kube-controller-manager, kubectl and helm. Other pins give another one."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute()
    return cache / "fleethub" / hashlib.sha256(repr(packages).encode()).hexdigest()[:8] / "bin"


async def install_binaries(report: Callable[[str], None], packages: tuple[str, ...] = PACKAGES) -> None:
    prefix = binaries(packages).parent
    complete = prefix / "complete"
    if complete.exists():
        return
    report(f"Installing Kubernetes, etcd and Helm from conda-forge into {prefix} (first use only)")
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        while not complete.exists():
            with try_lock(prefix.parent) as held:
                if held and not complete.exists():
                    await _install_afresh(prefix, packages)
                    complete.touch()
            await asyncio.sleep(0.1)  # another command may be installing
    except OSError as error:
        raise LocalFleetError(f"cannot write to {prefix}: {error.strerror}: set XDG_CACHE_HOME elsewhere") from error


async def _install_afresh(prefix: Path, packages: tuple[str, ...]) -> None:
    shutil.rmtree(prefix, ignore_errors=True)  # what an interrupted install left
    try:
        records = await rattler.solve(["conda-forge"], packages, virtual_packages=rattler.VirtualPackage.detect())
        await rattler.install(records, prefix, execute_link_scripts=False)
    except Exception as error:  # rattler's errors share no base class
        cause = " ".join(str(error).split())
        raise LocalFleetError(f"cannot install from conda-forge ({cause}): check the network and retry") from error
