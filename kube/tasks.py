"""Structured concurrency with plain exceptions: nothing started here outlives its caller."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

T = TypeVar("T")
Job = Coroutine[Any, Any, object]


@asynccontextmanager
async def task_group() -> AsyncIterator[asyncio.TaskGroup]:
    """A TaskGroup that raises its first failure as itself."""
    try:
        async with asyncio.TaskGroup() as group:
            yield group
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from failures.exceptions[0].__cause__


async def run_together(*jobs: Job) -> None:
    """Run until all jobs end. A failure cancels the others."""
    async with task_group() as group:
        for job in jobs:
            group.create_task(job)


@asynccontextmanager
async def in_background(*jobs: Job) -> AsyncIterator[None]:
    """Run jobs for as long as the block does. A job's failure ends the block."""
    async with task_group() as group:
        tasks = [group.create_task(job) for job in jobs]
        yield
        for task in tasks:
            task.cancel()


async def for_each(items: Iterable[T], action: Callable[[T], Awaitable[object]], *, at_once: int) -> None:
    """Act on every item, a few at a time. A failure stops no other item; the first is raised at the end."""
    pending = list(items)
    remaining = iter(pending)
    failures: list[Exception] = []

    async def work() -> None:
        for item in remaining:
            try:
                await action(item)
            except Exception as error:
                failures.append(error)

    await run_together(*(work() for _ in range(min(at_once, len(pending)))))
    if failures:
        raise failures[0]
