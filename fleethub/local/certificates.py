"""A throw-away certificate authority, whose certificates are files in one folder."""

from pathlib import Path
from typing import NamedTuple

import trustme

from fleethub.local.files import write_private


class KeyPair(NamedTuple):
    certificate: Path
    key: Path


class Authority:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._authority = trustme.CA(organization_name="fleethub local fleet")
        self.certificate = write_private(folder / "ca.crt", self._authority.cert_pem.bytes())

    def issue(self, name: str, group: str | None = None) -> KeyPair:
        """Good for serving on 127.0.0.1, and for authenticating as the user `name` in `group`."""
        issued = self._authority.issue_cert("127.0.0.1", common_name=name, organization_name=group)
        return KeyPair(
            write_private(self._folder / f"{name}.crt", issued.cert_chain_pems[0].bytes()),
            write_private(self._folder / f"{name}.key", issued.private_key_pem.bytes()),
        )
