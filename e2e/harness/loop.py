"""An event loop on a thread of its own, which lets synchronous tests use the asynchronous client."""

import asyncio
from collections.abc import Coroutine, Iterator
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, contextmanager
from functools import cache
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


def run(job: Coroutine[Any, Any, T]) -> T:
    """Ctrl-C cancels the job and waits for its clean-up, so that nothing is started behind the teardown's back."""
    task = _submit(_spawn(job)).result()
    try:
        _submit(asyncio.wait([task])).result()
    except BaseException:
        _submit(_cancel(task)).result()
        raise
    return task.result()


@contextmanager
def entered(manager: AbstractAsyncContextManager[T]) -> Iterator[T]:
    value = run(manager.__aenter__())
    try:
        yield value
    finally:
        run(manager.__aexit__(None, None, None))


@contextmanager
def in_background(job: Coroutine[Any, Any, object]) -> Iterator[None]:
    """Run the job for as long as the block does. If it failed meanwhile, that is raised at the end."""
    task = _submit(_spawn(job)).result()
    try:
        yield
    finally:
        _submit(_cancel(task)).result()
    if not task.cancelled():
        task.result()


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="e2e-loop", daemon=True).start()
    return loop


def _submit(job: Coroutine[Any, Any, T]) -> Future[T]:
    return asyncio.run_coroutine_threadsafe(job, _loop())


async def _spawn(job: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    return asyncio.create_task(job)


async def _cancel(task: asyncio.Task[Any]) -> None:
    task.cancel()
    await asyncio.wait([task])
