"""Completes the names of placements and clusters in a shell."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fleethub.cli.connecting import on_hub
from fleethub.cli.kubectl import DEFAULT_KUBECONFIG
from kube.errors import KubeError

if TYPE_CHECKING:
    from apis.meta import Api
    from kube.client import Client


def placements(ctx: typer.Context, incomplete: str) -> list[str]:
    from apis.kinds import family_in

    return _names(ctx, family_in(ctx.params.get("namespace") or "").placement.api, incomplete)


def clusters(ctx: typer.Context, incomplete: str) -> list[str]:
    from apis.cluster import MemberCluster

    return _names(ctx, MemberCluster.api, incomplete)


def _names(ctx: typer.Context, api: "Api", start: str) -> list[str]:
    async def read(client: "Client") -> list[str]:
        items = await client.items(api, ctx.params.get("namespace") or "", metadata_only=True)
        return [name for it in items if (name := it["metadata"]["name"]).startswith(start)]

    try:
        return on_hub(Path(ctx.params.get("kubeconfig") or DEFAULT_KUBECONFIG), ctx.params.get("context"), read)
    except KubeError:  # a shell has no place to show it
        return []


PlacementName = Annotated[str, typer.Argument(help="The placement's name.", autocompletion=placements)]
