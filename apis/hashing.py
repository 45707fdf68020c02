"""Content hashes, in the byte form that existing fleets have stored."""

import hashlib

import orjson

_ESCAPES = [(char.encode(), f"\\u{ord(char):04x}".encode()) for char in "<>&\u2028\u2029"]


def encode(value: object, *, sort_keys: bool = True) -> bytes:
    """Compact JSON as Go writes it. Its length is also what the value takes up in storage."""
    text = orjson.dumps(value, option=orjson.OPT_SORT_KEYS if sort_keys else None)
    for char, escape in _ESCAPES:
        text = text.replace(char, escape)
    return text


def digest(value: object, *, sort_keys: bool = True) -> str:
    return hashlib.sha256(encode(value, sort_keys=sort_keys)).hexdigest()


def fitted(name: str, limit: int) -> str:
    """The name, or if it is too long its beginning and a hash of the whole."""
    if len(name) <= limit:
        return name
    return f"{name[: limit - 11].rstrip('.-')}-{hashlib.sha256(name.encode()).hexdigest()[:10]}"
