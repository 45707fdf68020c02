"""Divides a total in proportion to weights, within bounds, without dealing it out one by one.

The result is that of giving each next unit to the highest weight / (2 x share + 1), Sainte-Laguë's method.
"""

import heapq
from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple


class Claim(NamedTuple):
    weight: int
    least: int
    most: int
    present: int
    """On a tie, a unit stays where it is."""
    tie: bytes


def apportion(total: int, claims: Sequence[Claim]) -> list[int]:
    """Fewer than `total` if the claims cannot take more. A claim with no weight gets its least."""
    claims = [claim if claim.weight else claim._replace(weight=1, most=claim.least) for claim in claims]
    total = max(min(total, sum(claim.most for claim in claims)), sum(claim.least for claim in claims))
    # Rounding at any scale gives the right shares for some total. This scale makes that total close to ours.
    scale, unit = _scale(total, claims).as_integer_ratio()
    shares = [_within(claim, (2 * scale * claim.weight + unit) // (2 * unit)) for claim in claims]
    step = 1 if sum(shares) < total else -1

    def next_unit(index: int) -> list[tuple[Fraction, int, int, int]]:
        """The unit that this claim would gain or lose, keyed so that the first to go sorts lowest."""
        claim, number = claims[index], shares[index] + min(step, 0)
        if not claim.least <= number < claim.most:
            return []
        urgency = Fraction(2 * number + 1, claim.weight)
        return [(step * urgency, step * (number >= claim.present), step * int.from_bytes(claim.tie), index)]

    heap = sorted(entry for index in range(len(claims)) for entry in next_unit(index))
    for _ in range(abs(total - sum(shares))):
        index = heapq.heappop(heap)[-1]
        shares[index] += step
        for entry in next_unit(index):
            heapq.heappush(heap, entry)
    return shares


def _scale(total: int, claims: Sequence[Claim]) -> float:
    """The factor on the weights at which the unrounded shares add up to the total."""

    def filled(scale: float) -> float:
        return sum(min(max(scale * claim.weight, claim.least), claim.most) for claim in claims)

    bends = sorted({0.0, *(bound / claim.weight for claim in claims for bound in (claim.least, claim.most))})
    start = bends[max(bisect_right(bends, float(total), key=filled) - 1, 0)]
    growing = sum(claim.weight for claim in claims if claim.least / claim.weight <= start < claim.most / claim.weight)
    return start + (total - filled(start)) / growing if growing else start


def _within(claim: Claim, share: int) -> int:
    return min(max(share, claim.least), claim.most)
