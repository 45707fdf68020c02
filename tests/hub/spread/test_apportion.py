from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from hub.spread.apportion import Claim, apportion
from hub.spread.state import UNBOUNDED


def one_by_one(total, claims):
    shares = [claim.least for claim in claims]

    def standing(index):
        claim, share = claims[index], shares[index]
        return -Fraction(claim.weight, 2 * share + 1), share >= claim.present, claim.tie

    while sum(shares) < total and (open_ := [i for i, it in enumerate(claims) if it.weight and shares[i] < it.most]):
        shares[min(open_, key=standing)] += 1
    return shares


WEIGHTS = st.integers(0, 6) | st.integers(0, 2**31 - 1)
CLAIMS = st.tuples(WEIGHTS, st.integers(0, 4), st.integers(0, 9) | st.just(UNBOUNDED), st.integers(0, 12))


@settings(max_examples=200)
@given(st.integers(0, 50), st.lists(CLAIMS, max_size=6))
def test_it_gives_what_dealing_one_by_one_gives(total, rows):
    claims = [
        Claim(weight, least, least + more, present, bytes([index * 3 % 7]))
        for index, (weight, least, more, present) in enumerate(rows)
    ]
    assert apportion(total, claims) == one_by_one(total, claims)


def test_the_largest_count():
    claims = [Claim(weight, 0, UNBOUNDED, 0, bytes([weight])) for weight in (1, 2, 4)]
    assert apportion(7 * 300_000_000, claims) == [300_000_000, 600_000_000, 1_200_000_000]
