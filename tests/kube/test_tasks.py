import asyncio

import pytest

from kube.tasks import for_each, in_background, run_together


async def fail():
    raise LookupError("failed")


async def until_cancelled(ended):
    try:
        await asyncio.Event().wait()
    finally:
        ended.append(True)


async def test_a_failure_is_raised_as_itself_and_ends_the_other_jobs():
    ended = []
    with pytest.raises(LookupError):
        await run_together(until_cancelled(ended), fail())
    assert ended


async def test_background_jobs_end_with_their_block():
    ended = []
    async with in_background(until_cancelled(ended)):
        await asyncio.sleep(0)
        assert not ended
    assert ended


async def test_a_background_failure_ends_the_block():
    with pytest.raises(LookupError):
        async with in_background(fail()):
            await asyncio.Event().wait()


async def test_for_each_bounds_concurrency_and_raises_the_first_failure_at_the_end():
    running, at_once, done = set(), [], []

    async def act(item):
        running.add(item)
        at_once.append(len(running))
        await asyncio.sleep(0)
        running.remove(item)
        if item in (1, 4):
            raise LookupError(item)
        done.append(item)

    with pytest.raises(LookupError, match="1"):
        await for_each(range(7), act, at_once=3)
    assert (max(at_once), sorted(done)) == (3, [0, 2, 3, 5, 6])
