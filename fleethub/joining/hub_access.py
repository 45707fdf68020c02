"""The member agent's sidecar, which keeps a kubeconfig file in step with a Secret.

A mounted Secret would follow only with the kubelet's next sync, 60 to 90 s later, and not from another namespace.
"""

import asyncio
from pathlib import Path

import structlog

from fleethub.joining.errors import JoinError
from fleethub.joining.hub_kubeconfig import HubAddress, hub_kubeconfig
from fleethub.joining.objects import SECRETS
from kube.client import Client, connect
from kube.connection import Credentials
from kube.informer import Informer
from kube.process import Serving, serve
from kube.resource import Json, Key
from kube.tasks import in_background

log = structlog.get_logger()


class HubAccess:
    def __init__(self, client: Client, secret: Key, hub: HubAddress | None, file: Path) -> None:
        self._secret, self._hub, self._file = secret, hub, file
        self._secrets: Informer[Json] = Informer(
            client, SECRETS, dict, namespace=secret.namespace, fields=f"metadata.name={secret.name}"
        )
        self._fault: str | None = None

    async def run(self) -> None:
        changed = asyncio.Event()
        self._secrets.subscribe(lambda _: changed.set())
        async with in_background(self._secrets.run()):
            await self._secrets.synced.wait()
            while True:
                changed.clear()
                self._follow()
                await changed.wait()

    def not_ready(self) -> str | None:
        return None if self._file.exists() else self._fault or self._secrets.not_ready()

    def _follow(self) -> None:
        """A Secret that is deleted or spoilt leaves the last good file: its credential may well still work."""
        try:
            if (secret := self._secrets.get(self._secret)) is None:
                raise JoinError("it does not exist: create it, or run `fleethub join`")
            kubeconfig = hub_kubeconfig(secret.get("data") or {}, self._hub)
        except JoinError as error:
            self._fault = f"cannot use the Secret {self._secret}: {error}"
            log.warning(self._fault)
        else:
            _replace(self._file, kubeconfig)
            log.info("wrote the hub's kubeconfig", secret=str(self._secret))


def _replace(file: Path, content: bytes) -> None:
    """The agent never reads half a file."""
    draft = file.with_name(f"{file.name}.new")
    try:
        draft.touch(mode=0o600)
        draft.write_bytes(content)
        draft.replace(file)
    except OSError as error:
        raise JoinError(f"cannot write {file} ({error.strerror}): name a file in a writable folder") from error


async def run_hub_access(home: Credentials, serving: Serving, secret: Key, hub: HubAddress | None, file: Path) -> None:
    async with connect(home) as client:
        await serve(HubAccess(client, secret, hub, file), serving, client, ())
