"""Parsers for the values of flags."""

import typer

from apis.durations import parse_duration


def duration(text: str) -> float:
    try:
        return parse_duration(text)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error
