"""`python -m bench` prints the figures, and fails if one is over its budget."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from bench.figures import MAX_WRITES_PER_BINDING, Figures, placement_writes
from bench.scenario import measure
from fleethub.local.directory import FleetDirectory
from fleethub.local.terminal import Terminal
from kube.errors import KubeError
from kube.process import run_until_signalled


def bench(
    members: Annotated[int, typer.Option(help="How many simulated members.", min=1)] = 100,
    placements: Annotated[int, typer.Option(help="How many placements. Each picks every member.", min=1)] = 10,
) -> None:
    """Measure what placing costs the hub's API server."""
    terminal, directory = Terminal(), FleetDirectory(Path(tempfile.mkdtemp(prefix="fleethub-bench-")))

    async def run() -> None:
        figures = await measure(directory, members, placements, terminal.step)
        terminal.heading(f"{placements} placements on {members} simulated members, on {os.cpu_count()} cores")
        _show(terminal, figures)
        if broken := list(figures.broken_budgets()):
            raise KubeError(f"over budget: {'; '.join(broken)}: the logs are in {directory.logs}")

    try:
        finished = run_until_signalled(run())
    except KubeError as error:
        sys.exit(f"bench: {error}")
    shutil.rmtree(directory.path)
    if not finished:
        sys.exit("bench: interrupted")


def _show(terminal: Terminal, figures: Figures) -> None:
    terminal.table(
        ("Figure", "Measured", "Budget"),
        (
            ("Bindings", str(figures.bindings), ""),
            ("Writes per binding", f"{figures.writes_per_binding:.2f}", str(MAX_WRITES_PER_BINDING)),
            ("Conflicts (409)", str(figures.conflicts), "0"),
            ("Seconds until all are available", f"{figures.seconds_to_available:.1f}", ""),
            ("Placement reconciles after kill -9 and restart", str(figures.reconciles_after_restart), ""),
            ("Placement writes after kill -9 and restart", str(figures.writes_after_restart), "0"),
        ),
    )
    for title, requests in (("while placing", figures.while_placing), ("after the restart", figures.after_restart)):
        if writes := placement_writes(requests).counts.most_common():
            terminal.heading(f"Writes {title}")
            terminal.table(("Request", "Count"), ((str(request), str(count)) for request, count in writes))
    terminal.say(
        "\nCounted by the API server: every write to placement.kubernetes-fleet.io, the members' status writes"
        "\nincluded, and every Event. Heartbeats are left out. etcd runs without fsync.",
        "dim",
    )


typer.run(bench)
