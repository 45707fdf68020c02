"""Finds, renders and regenerates the Helm charts. The wheel holds them beside the packages, as the repository does."""

from pathlib import Path
from typing import Literal

Side = Literal["hub", "member"]


def release_name(side: Side) -> str:
    """Also the name of the chart, its Deployment and its ServiceAccount."""
    return f"{side}-agent"


def chart_path(side: Side) -> Path:
    return Path(__file__).parents[2] / "charts" / release_name(side)
