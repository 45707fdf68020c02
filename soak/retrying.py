"""The soak's own calls meet its faults too."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import TypeVar

from kube.errors import KubeError

T = TypeVar("T")
PATIENCE_SECONDS = 240
PAUSE_SECONDS = 0.25


async def insist(call: Callable[[], Awaitable[T]]) -> T:
    """Any refusal is retried: a server that is starting also answers 403 and 404."""
    deadline = monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return await call()
        except KubeError:
            if monotonic() > deadline:
                raise
        await asyncio.sleep(PAUSE_SECONDS)
