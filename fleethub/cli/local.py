"""`fleethub up`, `down` and `demo`."""

import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fleethub.cli.values import INTERRUPTED

if TYPE_CHECKING:
    from kube.tasks import Job

DEFAULT_DIRECTORY = Path("~/.fleethub")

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


def demo(
    keep: Annotated[bool, typer.Option("--keep", help="Leave the fleet running afterwards.")] = False,
    path: Annotated[
        Path | None,
        typer.Option(
            "--dir", help=f"The fleet's folder. Default: {DEFAULT_DIRECTORY} with --keep, else a temporary one."
        ),
    ] = None,
) -> None:
    """Start a local fleet, place and spread apps on it, show the outcome, and stop it."""
    with _local_extra():
        from fleethub.local.demo.tour import run_demo
        from fleethub.local.directory import FleetDirectory
        from fleethub.local.terminal import Terminal

    temporary = not (path or keep)
    directory = FleetDirectory(Path(tempfile.mkdtemp(prefix="fleethub-")) if temporary else path or DEFAULT_DIRECTORY)
    _run(run_demo(directory, Terminal(), keep=keep))
    if temporary:  # after a failure it stays, for its logs
        shutil.rmtree(directory.path)


def _run(job: "Job") -> None:
    from kube.process import run_until_signalled

    # The fleet is detached, so a closed terminal would leave it behind.
    signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    if not run_until_signalled(job):
        typer.echo("fleethub: interrupted; what had been started is stopped", err=True)
        raise typer.Exit(INTERRUPTED)


@contextmanager
def _local_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        sys.exit(f"fleethub: {error.name} is missing: install the `local` extra, as in `pip install '.[local]'`")
