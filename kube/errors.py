"""What can go wrong with a call. The text of each error is one line that a user can act on."""

import re

import orjson

from kube.resource import Json

# A server that cannot decode a patched object quotes all of it, and it may be or hold a Secret.
_QUOTED_OBJECT = re.compile(r'patch: Invalid value: "(?:[^"\\]|\\.)*+"')


class KubeError(Exception):
    """A failure that is expected in operation, and needs no traceback."""

    transient = False
    """Whether the same request may well succeed soon."""


class ConfigError(KubeError):
    """The credentials cannot be used."""


class Unreachable(KubeError):
    """No answer came. A write may or may not have happened."""

    transient = True


class NotLeading(KubeError):
    """This process does not hold the lease, so it may not write."""

    transient = True


class Unreadable(KubeError):
    """An object exists and does not fit its model."""


class ApiError(KubeError):
    """The API server refused."""

    def __init__(self, status: Json) -> None:
        super().__init__(_QUOTED_OBJECT.sub("patch", status.get("message") or f"HTTP {status.get('code')}"))
        self.code: int = status.get("code", 0)
        self.reason: str = status.get("reason", "")
        self.details: Json = status.get("details") or {}
        self.transient = self.code in (401, 409, 429) or self.code >= 500

    @classmethod
    def from_response(cls, code: int, body: bytes) -> "ApiError":
        try:
            status = orjson.loads(body)
        except orjson.JSONDecodeError:
            status = None
        if not isinstance(status, dict):
            status = {"message": f"HTTP {code}: {' '.join(body[:200].decode(errors='replace').split())}"}
        return cls(status | {"code": code})

    @property
    def missing(self) -> bool:
        """The object is proven absent. A 404 that names none comes from an unserved kind or a proxy."""
        return self.code == 404 and "name" in self.details

    @property
    def namespace_terminating(self) -> bool:
        return any(cause.get("reason") == "NamespaceTerminating" for cause in self.details.get("causes") or ())

    @property
    def conflict(self) -> bool:
        return self.code == 409
