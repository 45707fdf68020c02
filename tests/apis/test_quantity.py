import pytest
from hypothesis import given
from hypothesis import strategies as st

from apis.quantity import Quantity, QuantityError, parse_quantity

ONE = 10**9


@pytest.mark.parametrize(
    ("text", "nanos"),
    [
        ("0", 0),
        ("-0", 0),
        (3, 3 * ONE),
        ("+1.", ONE),
        (".5", ONE // 2),
        ("5n", 5),
        ("4u", 4000),
        ("250m", ONE // 4),
        ("-1.5k", -1500 * ONE),
        ("1E", 10**18 * ONE),
        ("1E3", 1000 * ONE),
        ("1e-3", ONE // 1000),
        ("129e6", 129_000_000 * ONE),
        ("123Mi", 128_974_848 * ONE),
        ("128974848000m", 128_974_848 * ONE),
        ("0.5Ki", 512 * ONE),
        ("9007199254740993", (2**53 + 1) * ONE),
        pytest.param("0.1n", 1, id="rounds up"),
        pytest.param("-1.1n", -2, id="rounds away from zero"),
        pytest.param("9Ei", (2**63 - 1) * ONE, id="binary is capped"),
    ],
)
def test_parses_exactly(text, nanos):
    assert parse_quantity(text) == Quantity(nanos)


@pytest.mark.parametrize(
    "text", ["", " 1", "1\n", "1 Gi", "1K", "1ki", "1GB", "1i", "1.1.M", "1e", "1e1.5", "0x10", "1_0", "v1.34", "٣"]
)
def test_refuses_what_is_no_quantity(text):
    with pytest.raises(QuantityError, match="not a quantity"):
        parse_quantity(text)


def test_refuses_an_exponent_that_would_exhaust_memory():
    with pytest.raises(QuantityError):
        parse_quantity("1e999999999")


@pytest.mark.parametrize(
    ("text", "binary", "canonical"),
    [("1.5", False, "1500m"), ("1.5Gi", True, "1536Mi"), ("1000", False, "1k"), ("1G", True, "1G"), ("0Gi", True, "0")],
)
def test_formats_canonically(text, binary, canonical):
    assert parse_quantity(text).format(binary=binary) == canonical


def test_arithmetic_has_no_rounding_error():
    assert parse_quantity("0.1") + parse_quantity("0.2") == parse_quantity("300m")
    assert not parse_quantity("1Ki") - parse_quantity("1024")
    assert parse_quantity("999m") < parse_quantity("1") < parse_quantity("1G") < parse_quantity("1Gi")


@given(st.integers(-(2**20), 2**20), st.sampled_from([1, 1000, ONE, ONE << 10, ONE << 40]), st.booleans())
def test_formatting_loses_nothing(count, unit, binary):
    quantity = Quantity(count * unit)
    assert parse_quantity(quantity.format(binary=binary)) == quantity
