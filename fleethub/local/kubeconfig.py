"""Writes kubeconfigs."""

from pathlib import Path
from typing import NamedTuple

import yaml

from fleethub.local.files import write_private


class Access(NamedTuple):
    """One user's way into one cluster."""

    name: str
    server: str
    authority: Path
    user: dict[str, str]


def write_kubeconfig(file: Path, *accesses: Access) -> Path:
    """A context for each access. The first is the current one."""
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": accesses[0].name,
        "contexts": [{"name": each.name, "context": {"cluster": each.name, "user": each.name}} for each in accesses],
        "clusters": [
            {"name": each.name, "cluster": {"server": each.server, "certificate-authority": str(each.authority)}}
            for each in accesses
        ],
        "users": [{"name": each.name, "user": each.user} for each in accesses],
    }
    return write_private(file, yaml.safe_dump(config, sort_keys=False).encode())


def write_token_kubeconfig(file: Path, like: Path, token: str) -> Path:
    """For the one cluster of the kubeconfig `like`."""
    config = yaml.safe_load(like.read_text())
    (user,) = config["users"]
    user["user"] = {"token": token}
    return write_private(file, yaml.safe_dump(config, sort_keys=False).encode())
