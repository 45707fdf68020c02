import sys

import pytest

from fleethub.local.directory import FleetDirectory
from fleethub.local.errors import LocalFleetError

IDLE = [sys.executable, "-c", "import signal; signal.pause()"]


@pytest.fixture
def directory(tmp_path):
    yield FleetDirectory(tmp_path)
    FleetDirectory(tmp_path).stop()


@pytest.mark.parametrize("theirs", ["kubeconfig", "state/notes", "logs/etcd.log"])
def test_files_that_are_not_ours_are_neither_replaced_nor_removed(directory, theirs):
    file = directory.path / theirs
    file.parent.mkdir(exist_ok=True)
    file.write_text("precious")
    with pytest.raises(LocalFleetError, match="is not fleethub's"), directory.starting():
        pass
    assert directory.stop() == 0
    assert file.read_text() == "precious"


def test_an_interrupted_start_stops_what_it_started_and_keeps_the_logs(directory):
    process = directory.process("worker")
    with pytest.raises(KeyboardInterrupt), directory.starting():
        process.start(IDLE)
        raise KeyboardInterrupt
    assert not process.running
    assert process.log.exists()
    assert not directory.state.exists()


def test_a_running_fleet_is_not_started_over(directory):
    with directory.starting():
        directory.process("worker").start(IDLE)
    with pytest.raises(LocalFleetError, match="already running"), FleetDirectory(directory.path).starting():
        pass
    assert directory.stop() == 1


def test_a_start_in_progress_is_not_disturbed(directory):
    with directory.starting(), pytest.raises(LocalFleetError, match="another command"):
        FleetDirectory(directory.path).stop()


def test_what_a_dead_fleet_left_is_cleared(directory):
    with directory.starting():
        (directory.state / "stale").touch()
    with FleetDirectory(directory.path).starting():
        assert not (directory.state / "stale").exists()


def test_a_file_in_place_of_the_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    with (
        pytest.raises(LocalFleetError, match=r"cannot use .*file: File exists"),
        FleetDirectory(tmp_path / "file").starting(),
    ):
        pass
