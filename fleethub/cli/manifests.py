"""`fleethub manifests`."""

import sys
from typing import Annotated, Literal

import typer


def manifests(
    side: Annotated[Literal["hub", "member"], typer.Argument(help="The cluster to install on.")],
    guard_rails: Annotated[bool, typer.Option(help="On the hub, protect the fleet's objects and namespaces.")] = True,
    workloads: Annotated[bool, typer.Option(help="On the hub, allow Pods outside the system's namespaces.")] = True,
) -> None:
    """Print the CRDs and admission policies of the hub or of a member."""
    import yaml

    from fleethub.manifests import manifests_for

    objects = manifests_for(side, guard_rails=guard_rails, workloads=workloads)
    yaml.safe_dump_all(objects, sys.stdout, sort_keys=False, width=120)
