"""One cluster, as a test sees it. A kind is a plain name such as "Deployment", or "Kind.group" if that is ambiguous."""

import builtins
import subprocess
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from e2e.harness.loop import entered, run
from e2e.harness.waiting import eventually
from fleethub.local.binaries import binaries
from fleethub.local.request_counts import RequestCounts, read_request_counts
from kube.client import Client, connect
from kube.connection import Credentials
from kube.discovery import discover
from kube.errors import ApiError
from kube.resource import Json, Key, Resource

NEW_KIND_SECONDS = 10
KUBECTL_SECONDS = 120


class Cluster:
    """A refusal raises kube.errors.ApiError."""

    def __init__(self, name: str, kubeconfig: Path, client: Client, kubectl_cache: str) -> None:
        self.name, self.kubeconfig, self.credentials = name, kubeconfig, Credentials(kubeconfig)
        self._client, self._kubectl_cache = client, kubectl_cache
        self._served = run(discover(client))

    @classmethod
    @contextmanager
    def connected(cls, name: str, kubeconfig: Path) -> Iterator["Cluster"]:
        with entered(connect(Credentials(kubeconfig), "e2e")) as client, TemporaryDirectory() as kubectl_cache:
            yield cls(name, kubeconfig, client, kubectl_cache)

    def __repr__(self) -> str:
        return f"<cluster {self.name}>"

    def apply(self, *manifests: Json | str) -> Json:
        """Server-side apply of objects or YAML documents, in order. Returns the last one as stored."""
        return self._write_each(self._client.apply, manifests)

    def create(self, *manifests: Json | str) -> Json:
        return self._write_each(self._client.create, manifests)

    def get(self, kind: str, name: str, namespace: str = "") -> Json | None:
        resource = self.resource(kind)
        return run(self._client.get(resource, _key(resource, name, namespace)))

    def list(self, kind: str, namespace: str = "", labels: str = "") -> builtins.list[Json]:
        """Without a namespace, of all namespaces."""
        return run(self._client.items(self.resource(kind), namespace, labels=labels))

    def patch(self, kind: str, name: str, merge_patch: Json, namespace: str = "", subresource: str = "") -> Json:
        resource = self.resource(kind)
        return run(self._client.merge(resource, _key(resource, name, namespace), merge_patch, subresource))

    def delete(self, kind: str, name: str, namespace: str = "") -> None:
        """Does not wait for the object to go, and does not mind if it is gone."""
        resource = self.resource(kind)
        run(self._client.delete(resource, _key(resource, name, namespace)))

    def kubectl(self, *arguments: str, stdin: str = "") -> str:
        """What it prints. If it fails, an AssertionError holds its complaint."""
        flags = (f"--kubeconfig={self.kubeconfig}", f"--cache-dir={self._kubectl_cache}")
        command = [str(binaries() / "kubectl"), *flags, *arguments]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=KUBECTL_SECONDS)
        assert done.returncode == 0, f"kubectl {' '.join(arguments)}: {done.stderr}"
        return done.stdout

    def fetch(self, target: str) -> tuple[int, str]:
        """The HTTP status and the text of any path on the API server."""
        try:
            return 200, run(self._client.request("GET", target, accept="*/*")).decode()
        except ApiError as error:
            return error.code, str(error)

    def request_counts(self) -> RequestCounts:
        return run(read_request_counts(self._client))

    def resource(self, kind: str, version: str = "") -> Resource:
        """A kind whose CRD was just applied gets a moment to be served."""

        def look_again() -> Resource:
            self._served = run(discover(self._client))
            found = self._find(kind, version)
            assert found, f"{self.name} does not serve {kind} {version}"
            return found

        return self._find(kind, version) or eventually(look_again, NEW_KIND_SECONDS)

    def _find(self, kind: str, version: str) -> Resource | None:
        name, dot, group = kind.partition(".")
        groups = [group] if dot else [each for each, served in self._served.kinds if served == name]
        if not groups:
            return None
        return self._served.find(groups[0], version, name) if version else self._served.preferred(groups[0], name)

    def _write_each(
        self, write: Callable[[Resource, Json], Coroutine[Any, Any, Json]], manifests: tuple[Json | str, ...]
    ) -> Json:
        stored = []
        for manifest in manifests:
            for obj in filter(None, yaml.safe_load_all(manifest)) if isinstance(manifest, str) else (manifest,):
                group, _, version = obj["apiVersion"].rpartition("/")
                stored.append(run(write(self.resource(f"{obj['kind']}.{group}", version), obj)))
        return stored[-1]


def _key(resource: Resource, name: str, namespace: str) -> Key:
    if resource.namespaced and not namespace:
        raise ValueError(f"{resource.kind} is namespaced: name the namespace of {name}")
    return Key(namespace, name)
