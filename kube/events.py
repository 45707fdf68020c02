"""Writes Events in the background. They are a courtesy: none is retried, and none holds up a reconcile."""

import asyncio
from datetime import UTC, datetime

import structlog

from kube.client import Client
from kube.errors import ApiError, KubeError
from kube.objects import HasMetadata
from kube.resource import EVENTS, Json, Kind, api_version

MAX_WAITING = 1000
MAX_MESSAGE_LENGTH = 1024
log = structlog.get_logger()


class Recorder:
    def __init__(self, client: Client, component: str) -> None:
        self._client, self._component = client, component
        self._waiting: asyncio.Queue[Json] = asyncio.Queue(MAX_WAITING)

    def record(self, kind: Kind, obj: HasMetadata, reason: str, message: str, *, warning: bool = False) -> None:
        metadata, now = obj.metadata, datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        log.info(message, reason=reason, kind=kind.kind, name=metadata.name)
        if self._waiting.full():
            return
        self._waiting.put_nowait(
            {
                "metadata": {
                    "generateName": f"{metadata.name[:50].rstrip('.')}-",
                    "namespace": metadata.namespace or "default",
                },
                "involvedObject": {
                    "apiVersion": api_version(kind),
                    "kind": kind.kind,
                    "namespace": metadata.namespace,
                    "name": metadata.name,
                    "uid": metadata.uid,
                },
                "type": "Warning" if warning else "Normal",
                "reason": reason,
                "message": message[:MAX_MESSAGE_LENGTH],
                "source": {"component": self._component},
                "firstTimestamp": now,
                "lastTimestamp": now,
                "count": 1,
            }
        )

    async def run(self) -> None:
        while True:
            event = await self._waiting.get()
            try:
                await self._client.create(EVENTS, event)
            except KubeError as error:
                if not (isinstance(error, ApiError) and error.namespace_terminating):
                    log.warning("could not write an event", reason=event["reason"], error=str(error))
