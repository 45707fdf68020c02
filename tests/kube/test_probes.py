import pytest

from kube.probes import Address


@pytest.mark.parametrize(
    ("text", "address"), [("127.0.0.1:0", ("127.0.0.1", 0)), (":65535", ("", 65535)), ("[::1]:80", ("::1", 80))]
)
def test_parses_an_address(text, address):
    assert Address.parse(text) == address


@pytest.mark.parametrize("text", ["", "8080", "localhost", "localhost:", ":http", ":-1", ":65536", "[::1]"])
def test_refuses_what_is_no_address(text):
    with pytest.raises(ValueError, match="HOST:PORT"):
        Address.parse(text)
