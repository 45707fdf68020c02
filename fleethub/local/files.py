"""Writes files that hold credentials."""

from pathlib import Path


def write_private(file: Path, content: bytes) -> Path:
    """Only the owner can read the file, from before it has content."""
    file.parent.mkdir(mode=0o700, exist_ok=True)
    file.touch(mode=0o600)
    file.write_bytes(content)
    return file
