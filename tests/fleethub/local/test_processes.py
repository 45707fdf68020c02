import json
import signal
import sys

import pytest

from fleethub.local.errors import LocalFleetError
from fleethub.local.processes import Process

IDLE = [sys.executable, "-c", "import signal; signal.pause()"]


@pytest.fixture
def handle(tmp_path):
    """Makes handles for one process, as separate commands would have them."""
    handles = []

    def new():
        handles.append(Process("worker", tmp_path / "record", tmp_path / "worker.log"))
        return handles[-1]

    yield new
    for each in handles:
        each.stop(signal.SIGKILL)


async def never():
    return False


def test_a_later_command_stops_a_process_by_its_record(handle):
    starter, stopper = handle(), handle()
    starter.start(IDLE)
    assert stopper.pid == starter.pid
    stopper.stop(signal.SIGKILL)
    assert starter.stop(signal.SIGTERM) == -signal.SIGKILL


def test_a_process_that_only_has_the_recorded_id_is_left_alone(handle, tmp_path):
    stranger = handle()
    stranger.start(IDLE)
    record = json.loads((tmp_path / "record").read_text())
    (tmp_path / "record").write_text(json.dumps(record | {"started": record["started"] - 60}))
    handle().stop(signal.SIGKILL)
    assert stranger.stop(signal.SIGTERM) == -signal.SIGTERM


async def test_an_early_exit_is_reported_with_its_last_words_and_its_log(handle):
    process = handle()
    process.start([sys.executable, "-c", "print('starting'); raise SystemExit('the port is taken')"])
    with pytest.raises(
        LocalFleetError, match=r"worker exited and did not listen \(the port is taken\): see .*worker.log"
    ):
        await process.until("listen", never)


async def test_the_callers_flags_do_not_reach_a_child(handle, monkeypatch):
    monkeypatch.setenv("FLEETHUB_CONTEXT", "production")
    monkeypatch.setenv("KEPT", "yes")
    process = handle()
    process.start([sys.executable, "-c", "import os; print(os.getenv('FLEETHUB_CONTEXT'), os.getenv('KEPT'))"])
    with pytest.raises(LocalFleetError):
        await process.until("go on", never)
    assert process.log_text() == "None yes\n"
