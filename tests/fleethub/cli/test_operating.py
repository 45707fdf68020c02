"""What the commands that operate a fleet do before they reach a hub."""

import re

import pytest
from typer.testing import CliRunner

from fleethub.cli import app
from fleethub.cli.operating import say


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (["drain", "a", "--timeout", "5"], "such as 30s"),
        (["drain", "a", "--timeout", "0"], "above zero"),
        (["cordon", ""], "it is empty"),
        (["draincluster", "--cluster-name", "a"], "--hub-cluster-context"),
        (["uncordoncluster", "--hub-cluster-context", "hub"], "--cluster-name"),
        (["approve", "careq"], "add --name"),
        (["approve", "pod", "--name", "a"], "give one of the kinds"),
        (["approve", "ClusterApprovalRequest", "--name", "a", "-n", "shop"], "leave out -n"),
        (["approve", "areq", "--name", "a"], "add -n"),
    ],
)
def test_bad_arguments_are_refused_with_their_cure(arguments, cure, tmp_path):
    done = CliRunner().invoke(app, arguments, env={"KUBECONFIG": str(tmp_path / "none"), "NO_COLOR": "1"})
    assert done.exit_code == 2
    assert cure in re.sub(r"[\s│]+", " ", re.sub(r"\x1b\[[0-9;]*m", "", done.output))


def test_version_needs_no_hub():
    assert re.fullmatch(r"fleethub \d+\.\d+\S*, commit \w+\n", CliRunner().invoke(app, ["version"]).output)


def test_a_members_message_cannot_steer_the_terminal(capsys):
    say("é [red]\x1b[2J\r\n\u202e")
    assert capsys.readouterr().out == "é [red]\\x1b[2J\\r\\n\\u202e\n"
