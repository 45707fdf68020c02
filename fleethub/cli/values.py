"""The values that commands take and exit with."""

import re

import typer

from apis.durations import parse_duration

INTERRUPTED = 130


def member_name(name: str) -> str:
    if not re.fullmatch(r"[a-z0-9]([-a-z0-9]{0,48}[a-z0-9])?", name):
        raise typer.BadParameter("use at most 50 lower-case letters, digits and '-', with no '-' at either end")
    return name


def duration(text: str) -> float:
    try:
        return parse_duration(text)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error
