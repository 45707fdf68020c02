import pytest
from typer.main import get_command
from typer.testing import CliRunner

from fleethub.cli import app


@pytest.mark.parametrize("command", get_command(app).commands)
def test_every_command_has_help(command):
    result = CliRunner().invoke(app, [command, "--help"])
    assert result.exit_code == 0 and "Usage" in result.output
