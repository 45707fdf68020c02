"""The `fleethub` command. Each command imports what it needs when it runs, so that the others start quickly."""

import sys

import typer

from fleethub.cli import (
    agents,
    dashboard,
    explain,
    hub_access,
    join,
    local,
    maintenance,
    manifests,
    plan,
    releases,
    render,
    reschedule,
    status,
    version,
)
from kube.errors import KubeError

app = typer.Typer(
    help="Place Kubernetes resources on a fleet of clusters.", no_args_is_help=True, pretty_exceptions_enable=False
)
app.command()(manifests.manifests)
app.command()(agents.hub)
app.command()(agents.member)
app.command()(hub_access.hub_access)
app.command()(join.join)
app.command()(join.leave)
app.command()(status.status)
app.command()(explain.explain)
app.command()(plan.plan)
app.command()(render.render)
app.command()(dashboard.dashboard)
app.command()(reschedule.reschedule)
app.command()(maintenance.cordon)
app.command()(maintenance.uncordon)
app.command()(maintenance.drain)
app.command()(releases.approve)
app.command()(releases.reject)
app.command()(releases.history)
app.command(rich_help_panel="KubeFleet's spellings")(maintenance.draincluster)
app.command(rich_help_panel="KubeFleet's spellings")(maintenance.uncordoncluster)
app.command()(version.version)
app.command()(local.up)
app.command()(local.down)
app.command()(local.demo)


def main(name: str = "fleethub") -> None:
    try:
        app(prog_name=name)
    except KubeError as error:
        sys.exit(f"fleethub: {error}")


def kubectl_plugin() -> None:
    main("kubectl fleet")
