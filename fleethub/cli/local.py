"""`fleethub up`, `down` and `demo`."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from kube.tasks import Job

DEFAULT_DIRECTORY = Path("~/.fleethub")
INTERRUPTED = 130

Directory = Annotated[Path, typer.Option("--dir", help="Where the fleet keeps its kubeconfig, logs and state.")]


def up(
    members: Annotated[int, typer.Option(help="How many member clusters. Each takes about 400 MB.", min=0, max=20)] = 3,
    path: Directory = DEFAULT_DIRECTORY,
    hub_flags: Annotated[
        list[str] | None,
        typer.Option("--hub-flag", help="A flag for `fleethub hub`. Repeatable.", metavar="--NAME=VALUE"),
    ] = None,
) -> None:
    """Start a fleet on this machine: real control planes, simulated nodes, no Docker."""
    with _local_extra():
        from fleethub.local.directory import FleetDirectory
        from fleethub.local.fleet import start_fleet
        from fleethub.local.members import first_members
        from fleethub.local.terminal import Terminal

    directory, terminal, fleet = FleetDirectory(path), Terminal(), first_members(members)
    _run(start_fleet(directory, fleet, hub_flags or (), terminal.step))
    terminal.how_to_use(directory, fleet)


def down(path: Directory = DEFAULT_DIRECTORY) -> None:
    """Stop a local fleet and remove its clusters. The logs stay."""
    with _local_extra():
        from fleethub.local.directory import FleetDirectory

    directory = FleetDirectory(path)
    if directory.stop():
        typer.echo(f"Stopped the fleet in {directory.path}. Its logs are in {directory.logs}.")
    else:
        typer.echo(f"No fleet is running in {directory.path}.")


def _run(job: "Job") -> None:
    from kube.process import run_until_signalled

    if not run_until_signalled(job):
        typer.echo("fleethub: interrupted; what had been started is stopped", err=True)
        raise typer.Exit(INTERRUPTED)


@contextmanager
def _local_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        install = f"{shlex.quote(sys.executable)} -m pip install 'fleethub[local]'"
        sys.exit(f"fleethub: the local fleet needs {error.name}, which comes with the `local` extra: {install}")
