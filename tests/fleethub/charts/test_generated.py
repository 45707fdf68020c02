import json
import re
import tomllib
from pathlib import Path

import pytest
import typer
import yaml

from fleethub.charts import chart_path
from fleethub.charts.generated import generated_files
from fleethub.charts.values_table import values_table
from fleethub.cli import app

ROOT = Path(__file__).parents[3]
each_chart = pytest.mark.parametrize("side", ["hub", "member"])


@each_chart
def test_the_generated_files_are_current(side):
    chart, wanted = chart_path(side), generated_files(side)
    files = (chart / "README.md", *(chart / "generated").rglob("*.*"))
    stored = {str(file.relative_to(chart)): file.read_text() for file in files}
    stale = sorted(name for name in wanted.keys() | stored.keys() if wanted.get(name) != stored.get(name))
    assert not stale, "run `make generate`"


@each_chart
def test_a_chart_has_the_projects_version(side):
    chart = yaml.safe_load((chart_path(side) / "Chart.yaml").read_text())
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert chart["version"] == chart["appVersion"] == version


@each_chart
def test_a_value_has_a_default_unless_it_is_only_kubefleets(side):
    schema = json.loads((chart_path(side) / "values.schema.json").read_text())["properties"]
    ours = {name for name, it in schema.items() if not it.get("description", "").startswith("KubeFleet's")}
    assert ours - {"global"} == yaml.safe_load((chart_path(side) / "values.yaml").read_text()).keys()


def test_the_table_has_a_row_for_each_described_value():
    table = values_table("image:\n  # Which one.\n  tag: ''\n# Limits.\nresources:\n  cpu: 1\n")
    assert table.splitlines()[2:] == ['| `image.tag` | `""` | Which one. |', '| `resources` | `{"cpu": 1}` | Limits. |']
    with pytest.raises(ValueError, match=re.escape("image.tag is not described")):
        values_table("image:\n  tag: ''\n")


@pytest.mark.parametrize("command", ["hub", "member", "hub-access"])
def test_the_manual_has_every_flag_of_the_agents(command):
    manual = (ROOT / "docs/configuration.md").read_text()
    flags = (each.opts[0] for each in typer.main.get_command(app).commands[command].params)
    assert [flag for flag in flags if f"`{flag}`" not in manual] == []
