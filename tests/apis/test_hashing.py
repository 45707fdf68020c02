from apis.hashing import digest, encode


def test_encodes_compactly_with_sorted_keys_raw_utf8_and_gos_escapes():
    value = {"b": "<a>&\u2028\u2029", "a": [{"z": 1, "y": "é"}]}
    assert encode(value) == r'{"a":[{"y":"é","z":1}],"b":"\u003ca\u003e\u0026\u2028\u2029"}'.encode()


def test_can_keep_the_order_of_keys():
    assert encode({"b": 1, "a": 2}, sort_keys=False) == b'{"b":1,"a":2}'


def test_the_digest_is_hex_sha256():
    assert digest(None) == "74234e98afe7498fb5daf1f36ac2d78acc339464f950703b8c019892f982b90b"
