"""The agents' commands, as a user runs them."""

import os
import socket
import subprocess
import sys

import pytest
import yaml


def fleethub(*arguments, **variables):
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("KUBERNETES_", "FLEETHUB_"))
    }
    command = [sys.executable, "-m", "fleethub", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, env=environment | variables)


def assert_one_line(done, text):
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert line.startswith("fleethub: ") and text in line


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "is not a file"),
        ("users: [{user: {token: hunter2}\n", "not valid YAML at line 2"),
        ("", "does not hold clusters"),
        ("current-context: gone\ncontexts: []\n", "has no context gone: `kubectl config get-contexts`"),
    ],
    ids=["missing", "not-yaml", "empty", "no-context"],
)
def test_a_bad_kubeconfig_gives_one_line(tmp_path, content, cause):
    kubeconfig = tmp_path / "kubeconfig"
    if content is not None:
        kubeconfig.write_text(content)
    done = fleethub("hub", FLEETHUB_KUBECONFIG=str(kubeconfig))
    assert_one_line(done, cause)
    assert "hunter2" not in done.stderr


def test_without_a_kubeconfig_outside_a_pod():
    assert_one_line(fleethub("hub"), "no in-cluster credentials")


def test_an_unreachable_server_and_a_refused_token_give_one_line(fleet, tmp_path):
    kubeconfig, config = tmp_path / "kubeconfig", yaml.safe_load(fleet.hub.kubeconfig.read_text())
    config["users"][0]["user"] = {"token": "wrong"}
    kubeconfig.write_text(yaml.safe_dump(config))
    assert_one_line(fleethub("hub", "--kubeconfig", kubeconfig), "refuses these credentials")

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        config["clusters"][0]["cluster"]["server"] = server = f"https://127.0.0.1:{closed.getsockname()[1]}"
        kubeconfig.write_text(yaml.safe_dump(config))
        done = fleethub("member", "--name", "any", "--hub-kubeconfig", kubeconfig)
    assert_one_line(done, f"cannot reach the API server at {server}")


def test_missing_crds_name_the_command_that_installs_them(fleet):
    done = fleethub("hub", "--kubeconfig", fleet.members["member-1"].kubeconfig)
    assert_one_line(done, "fleethub manifests hub")


def test_the_agents_serve_probes_and_metrics_and_stop_cleanly(fleet):
    for process in (fleet.hub_process, fleet.agents["member-1"]):
        process.kill()
        process.start()
        assert process.fetch("/healthz") == process.fetch("/readyz") == (200, "ok\n")
        assert process.metric("fleethub_agent_ready") == 1
        assert process.metric("rest_client_requests_total", code="200") > 0
        assert process.terminate() == 0


def test_kubectl_explains_the_fields(fleet):
    assert "How many clusters a PickN placement wants" in fleet.hub.kubectl(
        "explain", "crp.spec.policy.numberOfClusters"
    )
