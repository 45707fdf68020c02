"""Kubernetes quantities such as `250m`, `1.5Gi` and `2e3`, held exactly."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from apis.model import Schema

_NANO = 10**9
_DECIMAL = {"n": -9, "u": -6, "m": -3, "": 0, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}
_BINARY = {"Ki": 10, "Mi": 20, "Gi": 30, "Ti": 40, "Pi": 50, "Ei": 60}
_LARGEST_BINARY = 2**63 - 1
# The bounds on digits keep a hostile value such as 1e999999999 from costing time or memory.
_SYNTAX = re.compile(
    r"([+-]?(?:[0-9]{1,64}(?:\.[0-9]{0,64})?|\.[0-9]{1,64}))([KMGTPE]i|[eE][+-]?[0-9]{1,2}|[numkMGTPE]?)"
)

QuantityText = Annotated[
    int | str, Schema(pattern=r"^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$")
]


class QuantityError(ValueError):
    """A text that is no quantity."""


@dataclass(frozen=True, order=True, slots=True)
class Quantity:
    """A whole number of billionths, the finest step that Kubernetes keeps."""

    nanos: int = 0

    def __add__(self, other: "Quantity") -> "Quantity":
        return Quantity(self.nanos + other.nanos)

    def __sub__(self, other: "Quantity") -> "Quantity":
        return Quantity(self.nanos - other.nanos)

    def __float__(self) -> float:
        return self.nanos / _NANO

    def __bool__(self) -> bool:
        return self.nanos != 0

    def format(self, *, binary: bool = False) -> str:
        """The shortest exact text, with a binary suffix if asked for and one fits."""
        if not self.nanos:
            return "0"
        units = [(suffix, _NANO << bits) for suffix, bits in reversed(_BINARY.items())] if binary else []
        units += [(suffix, 10 ** (power + 9)) for suffix, power in reversed(_DECIMAL.items())]
        return next(f"{self.nanos // unit}{suffix}" for suffix, unit in units if self.nanos % unit == 0)


@lru_cache(maxsize=4096)
def parse_quantity(text: str | int) -> Quantity:
    match = _SYNTAX.fullmatch(str(text))
    if not match:
        raise QuantityError(f"{str(text)[:40]!r} is not a quantity such as 3, 250m or 16Gi")
    whole, _, decimals = match[1].partition(".")
    digits, suffix = int(whole + decimals), match[2]
    if suffix in _BINARY:
        nanos = min(_scaled(abs(digits) << _BINARY[suffix], 9 - len(decimals)), _LARGEST_BINARY * _NANO)
    else:
        nanos = _scaled(abs(digits), 9 - len(decimals) + (_DECIMAL[suffix] if suffix in _DECIMAL else int(suffix[1:])))
    return Quantity(-nanos if digits < 0 else nanos)


def _scaled(size: int, power: int) -> int:
    """Times a power of ten, rounded up as Kubernetes rounds."""
    return int(size * 10**power if power >= 0 else -(-size // 10**-power))
