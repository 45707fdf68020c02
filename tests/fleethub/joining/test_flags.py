import pytest
from typer.testing import CliRunner

from fleethub.charts.helm import Helm, HelmError
from fleethub.cli import app
from kube.connection import Credentials


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["Edge.1"], "at most 50 lower-case"),
        (["edge", "--label=env"], "not a label"),
        (["edge", "--label=env=a b"], "not a label"),
        (["edge", "--set=image.tag"], "not a value"),
        (["edge", "--set=image.tag=2,config.hubURL=https://127.0.0.1"], "use --hub-url"),
        (["edge", "--timeout=soon"], "not a duration"),
    ],
)
def test_a_bad_flag_is_refused_before_any_cluster_is_asked(tmp_path, arguments, complaint):
    clusters = ["--hub-context=a", "--member-context=b", f"--kubeconfig={tmp_path / 'none'}"]
    result = CliRunner().invoke(app, ["join", *arguments, *clusters])
    assert result.exit_code == 2
    assert complaint in " ".join(result.output.replace("│", " ").split())


async def test_a_missing_helm_is_named(tmp_path):
    with pytest.raises(HelmError, match="install Helm"):
        await Helm(Credentials(), tmp_path / "helm").run("version")
