"""What the commands that operate a fleet share: their options, their connection to the hub, and their output."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from apis.durations import parse_duration
from fleethub.cli.kubectl import credentials
from fleethub.cli.values import INTERRUPTED
from kube.errors import ApiError, KubeError

if TYPE_CHECKING:
    from kube.client import Client

DEFAULT_TIMEOUT = "5m"


def not_empty(value: str | None) -> str | None:
    if value == "":
        raise typer.BadParameter("it is empty")
    return value


HubContext = Annotated[
    str | None,
    typer.Option(
        "--context", "--hub-cluster-context", help="The hub's context in the kubeconfig. Default: its current one."
    ),
]
Timeout = Annotated[str, typer.Option(help="When to give up, such as 30s or 10m.", metavar="DURATION")]


def seconds(timeout: str) -> float:
    try:
        if limit := parse_duration(timeout):
            return limit
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--timeout") from None
    raise typer.BadParameter("use a duration above zero, such as 10m", param_hint="--timeout")


def say(text: str, *, err: bool = False) -> None:
    """One line. Messages quote members and users, whose control characters must not reach the terminal."""
    typer.echo("".join(it if it.isprintable() else repr(it)[1:-1] for it in text), err=err)


def on_hub(
    kubeconfig: Path, context: str | None, job: Callable[["Client"], Awaitable[None]], timeout: float | None = None
) -> None:
    import asyncio

    from kube.client import connect
    from kube.process import run_until_signalled

    async def run() -> None:
        async with connect(credentials(kubeconfig, context)) as client:
            try:
                await asyncio.wait_for(job(client), timeout)
            except TimeoutError:
                raise KubeError(f"{client.connection.host} did not answer in time: raise --timeout") from None
            except ApiError as error:
                if error.code == 404 and not error.missing:
                    raise KubeError(f"{client.connection.host} is no hub: choose the hub with --context") from error
                raise

    if not run_until_signalled(run()):
        raise typer.Exit(INTERRUPTED)
