import pytest

from kube.errors import ApiError


@pytest.mark.parametrize(
    ("code", "body", "missing"),
    [
        (404, b'{"reason":"NotFound","details":{"name":"a","kind":"configmaps"}}', True),
        (404, b'{"reason":"NotFound","details":{}}', False),
        (404, b"404 page not found", False),
        (404, b"[]", False),
        (403, b'{"reason":"Forbidden","details":{"name":"a"}}', False),
    ],
)
def test_only_a_404_that_names_the_object_proves_it_absent(code, body, missing):
    assert ApiError.from_response(code, body).missing == missing


def test_which_refusals_may_pass():
    codes = (400, 401, 403, 404, 409, 413, 422, 429, 500, 503)
    assert [code for code in codes if ApiError.from_response(code, b"").transient] == [401, 409, 429, 500, 503]


def test_the_servers_message_is_kept_unchanged():
    assert str(ApiError.from_response(422, b'{"message":"spec.x: Invalid value"}')) == "spec.x: Invalid value"


def test_a_proxys_page_becomes_one_short_line():
    text = str(ApiError.from_response(502, b"<html>\n\xff Bad Gateway\n" * 500))
    assert text.startswith("HTTP 502")
    assert len(text.splitlines()) == 1
    assert len(text) < 300


def test_a_refused_patch_does_not_quote_the_object():
    message = r'"" is invalid: patch: Invalid value: "{\"data\":{\"key\":\"hunter2\\\"\"}}": labels: not a map'
    assert str(ApiError({"code": 422, "message": message})) == '"" is invalid: patch: labels: not a map'
