"""`fleethub up`, `down` and `demo`, run as a user runs them."""

import os
import re
import signal
import subprocess
import sys

import psutil
import pytest

from e2e.harness import Cluster, condition, eventually
from fleethub.local.directory import FleetDirectory
from kube.errors import ApiError

FLEETHUB = [sys.executable, "-m", "fleethub"]


def fleethub(*arguments, **variables):
    command = [*FLEETHUB, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, env=os.environ | variables)


def processes_in(directory):
    """Found without the fleet's own records, which are under test."""
    everyone = psutil.process_iter(["cmdline"])
    return [each for each in everyone if any(str(directory.state) in word for word in each.info["cmdline"] or ())]


@pytest.fixture
def directory(tmp_path):
    directory = FleetDirectory(tmp_path / "my fleet")
    yield directory
    directory.stop()


def test_up_leaves_a_working_fleet_and_down_removes_it(directory):
    directory.path.mkdir()
    (directory.path / "notes.txt").write_text("mine")

    up = fleethub("up", "--members", 1, "--dir", directory.path, FLEETHUB_CONTEXT="meant-for-another-hub")
    assert up.returncode == 0, up.stderr
    assert f"export KUBECONFIG='{directory.kubeconfig}'" in up.stdout
    assert directory.kubeconfig.stat().st_mode & 0o777 == 0o600
    with Cluster.connected("hub", directory.kubeconfig) as hub:
        assert condition(hub.get("MemberCluster", "member-1"), "Joined")["status"] == "True"
        assert hub.kubectl("--context", "member-1", "get", "nodes").count(" Ready ") == 2
    with Cluster.connected("hub", directory.kubeconfig_of("hub", user="member-1")) as as_agent:
        assert as_agent.list("Work", "fleet-member-member-1") == []
        with pytest.raises(ApiError, match="forbidden"):
            as_agent.list("MemberCluster")
    sockets = [each for process in processes_in(directory) for each in process.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}

    again = fleethub("up", "--dir", directory.path)
    assert (again.returncode, again.stderr.count("\n")) == (1, 1)
    assert "already running" in again.stderr

    assert "Stopped the fleet" in fleethub("down", "--dir", directory.path).stdout
    assert processes_in(directory) == []
    assert sorted(entry.name for entry in directory.path.iterdir()) == ["logs", "notes.txt"]
    twice = fleethub("down", "--dir", directory.path)
    assert (twice.returncode, twice.stdout) == (0, f"No fleet is running in {directory.path}.\n")


def test_an_interrupted_up_stops_what_it_started(directory):
    with subprocess.Popen([*FLEETHUB, "up", "--members", "1", "--dir", directory.path]) as up:
        try:
            eventually(lambda: len(processes_in(directory)) >= 2, timeout=300)
        finally:
            up.send_signal(signal.SIGINT)
    assert up.returncode == 130
    assert processes_in(directory) == []


def test_a_failed_up_names_the_cause_and_the_log(directory):
    up = fleethub("up", "--members", 0, "--dir", directory.path, "--hub-flag=--context=nowhere")
    assert (up.returncode, up.stderr.count("\n")) == (1, 1)
    assert "cannot use the kubeconfig" in up.stderr
    assert str(directory.logs / "hub-agent.log") in up.stderr
    assert processes_in(directory) == []


def test_the_demo_places_and_spreads_its_apps_and_cleans_up(directory):
    demo = fleethub("demo", "--dir", directory.path)
    assert demo.returncode == 0, demo.stderr
    assert "\x1b" not in demo.stdout
    picks = re.findall(r"^(member-\d) +zone-\w +(yes|no) ", demo.stdout, re.MULTILINE)
    assert picks[:3] == [("member-1", "yes"), ("member-2", "yes"), ("member-3", "yes")]
    assert picks[3:] == [("member-1", "yes"), ("member-3", "yes"), ("member-2", "no")]
    arrived = re.findall(r"^member-\d +Namespace.*", demo.stdout, re.MULTILINE)
    assert [row.count("Deployment (2/2 ready)") for row in arrived] == [2, 1, 2]
    shares = re.findall(r"^member-\d +zone-(\w) +([1-9]\d*) +(\d+) *$", demo.stdout, re.MULTILINE)
    assert shares == [(zone, share, share) for share in "25" for zone in "ab"]
    assert processes_in(directory) == []


def test_without_the_local_extra_one_line_says_how_to_get_it(directory):
    without_rattler = "import sys; sys.modules['rattler'] = None; from fleethub.cli import main; main()"
    command = [sys.executable, "-c", without_rattler, "up", "--dir", directory.path]
    up = subprocess.run(command, capture_output=True, text=True)
    assert (up.returncode, up.stderr.count("\n")) == (1, 1)
    assert "pip install '.[local]'" in up.stderr
