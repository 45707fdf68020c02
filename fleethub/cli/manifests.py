"""`fleethub manifests`."""

import sys
from typing import Annotated, Literal

import typer


def manifests(side: Annotated[Literal["hub", "member"], typer.Argument(help="The cluster to install on.")]) -> None:
    """Print the CRDs and admission policies of the hub or of a member."""
    import yaml

    from fleethub.manifests import manifests_for

    yaml.safe_dump_all(manifests_for(side), sys.stdout, sort_keys=False, width=120)
