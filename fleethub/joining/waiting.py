"""Waits for a state, and says what stood in the way if it does not come."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic

from fleethub.joining.errors import JoinError
from kube.errors import KubeError

POLL_SECONDS = 0.25


async def until_clear(obstacle: Callable[[], Awaitable[str | None]], seconds: float, failure: str) -> None:
    deadline = monotonic() + seconds
    while True:
        try:
            found = await obstacle()
        except KubeError as error:
            if not error.transient:
                raise
            found = str(error)
        if found is None:
            return
        if monotonic() >= deadline:
            raise JoinError(f"{failure} after {seconds:g} s: {found}")
        await asyncio.sleep(POLL_SECONDS)
