"""Parsers for the values of flags."""

import re

import typer

_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
_PART = r"([0-9]+(?:\.[0-9]+)?)(ms|s|m|h)"


def duration(text: str) -> float:
    """Seconds, from a duration as kubectl takes it."""
    if text != "0" and not re.fullmatch(f"(?:{_PART})+", text):
        raise typer.BadParameter(f"{text!r} is not a duration such as 30s or 1m30s")
    return sum(float(number) * _UNITS[unit] for number, unit in re.findall(_PART, text))
