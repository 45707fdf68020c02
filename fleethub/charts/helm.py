"""Runs the helm program."""

import asyncio
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kube.connection import Credentials
from kube.errors import KubeError


class HelmError(KubeError):
    """Helm is missing, or it refused."""


@dataclass(frozen=True)
class Helm:
    cluster: Credentials
    program: str | Path = "helm"

    async def run(self, *arguments: str | Path, stdin: str = "") -> str:
        """What it prints."""
        context = [f"--kube-context={self.cluster.context}"] if self.cluster.context else []
        # Unlike the flag, the variable can list several files.
        variables = {"KUBECONFIG": str(self.cluster.kubeconfig)} if self.cluster.kubeconfig else {}
        pipe = asyncio.subprocess.PIPE
        try:
            process = await asyncio.create_subprocess_exec(
                self.program, *arguments, *context, stdin=pipe, stdout=pipe, stderr=pipe, env=os.environ | variables
            )
        except OSError as error:
            raise HelmError(f"cannot run helm ({error.strerror}): install Helm 3.17 or later on the PATH") from error
        try:
            output, complaint = await process.communicate(stdin.encode())
        finally:
            if process.returncode is None:
                # Helm then marks the release as failed. Left pending, it would refuse every later upgrade.
                with suppress(ProcessLookupError):
                    process.terminate()
                await process.wait()
        if process.returncode:
            cause = " ".join(complaint.decode(errors="replace").split()).removeprefix("Error: ")
            raise HelmError(f"helm {arguments[0]} failed: {cause.partition(' Use --debug')[0]}")
        return output.decode()
