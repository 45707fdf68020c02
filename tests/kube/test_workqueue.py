import asyncio

import pytest

from kube.workqueue import BACKLOG_TURN, WorkQueue

HOUR = 3600


@pytest.fixture
def queue():
    return WorkQueue("test", first_retry=1, last_retry=4)


async def drain(queue):
    return [await queue.get() for _ in range(len(queue))]


async def test_a_key_is_queued_once_and_keeps_its_place(queue):
    for key in "abab":
        queue.add(key)
    assert await drain(queue) == ["a", "b"]


async def test_a_key_added_while_running_runs_once_more_afterwards(queue):
    queue.add("a")
    await queue.get()
    queue.add("a")
    queue.add("a")
    assert len(queue) == 0
    queue.done("a")
    assert await drain(queue) == ["a"]
    queue.done("a")
    assert len(queue) == 0


async def test_fresh_changes_go_before_the_backlog(queue):
    queue.add("old", backlog=True)
    queue.add("changed", backlog=True)
    queue.add("new")
    queue.add("new", backlog=True)
    queue.add("changed")
    assert await drain(queue) == ["new", "changed", "old"]


async def test_steady_changes_do_not_starve_the_backlog(queue):
    queue.add("old", backlog=True)
    for key in range(3 * BACKLOG_TURN):
        queue.add(key)
    assert "old" in (await drain(queue))[:BACKLOG_TURN]


@pytest.mark.parametrize("delays", [(HOUR, 0), (0, HOUR)])
async def test_the_shortest_delay_holds(queue, delays):
    for delay in delays:
        queue.add_after("a", delay)
    assert len(queue) == 0
    assert await asyncio.wait_for(queue.get(), 30) == "a"


async def test_running_a_key_drops_its_delayed_run(queue):
    queue.add_after("a", 0)
    queue.add("a")
    queue.done(await queue.get())
    queue.add_after("later", 0.002)
    assert await asyncio.wait_for(queue.get(), 30) == "later"


async def test_retries_back_off_per_key_until_a_success(queue, monkeypatch):
    delays = []
    monkeypatch.setattr(queue, "add_after", lambda _, seconds: delays.append(seconds))
    for key in "aaaab":
        queue.retry(key)
    queue.succeeded("a")
    queue.retry("a")
    assert delays == pytest.approx([1, 2, 4, 4, 1, 1], rel=0.21)


async def test_a_cancelled_worker_loses_no_key(queue):
    worker = asyncio.create_task(queue.get())
    await asyncio.sleep(0)
    queue.add("a")
    worker.cancel()
    assert await asyncio.wait_for(queue.get(), 30) == "a"
