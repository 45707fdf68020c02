"""`fleethub version`."""

import json

import typer


def version() -> None:
    """Print the version, and the commit if pip installed it from a repository."""
    from importlib.metadata import distribution

    installed = distribution("fleethub")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    typer.echo(f"fleethub {installed.version}, commit {origin.get('vcs_info', {}).get('commit_id', 'unknown')}")
