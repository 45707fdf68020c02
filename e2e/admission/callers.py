"""Requests under a chosen identity. Writes are server-side dry runs, so that cases cannot disturb each other."""

import json
import ssl
from http.client import HTTPSConnection
from urllib.parse import urlsplit

import yaml

from kube.resource import key_of, path


class Caller:
    """Each request returns None if it is accepted, and else the refusal. `answer` has the last response."""

    def __init__(self, cluster, *, token="", user="", group=""):
        config = yaml.safe_load(cluster.kubeconfig.read_text())
        server, admin = config["clusters"][0]["cluster"], config["users"][0]["user"]
        self._cluster, self._address = cluster, urlsplit(server["server"]).netloc
        self._tls = ssl.create_default_context(cafile=server["certificate-authority"])
        if not token:
            self._tls.load_cert_chain(admin["client-certificate"], admin["client-key"])
        headers = {"Authorization": token and f"Bearer {token}", "Impersonate-User": user, "Impersonate-Group": group}
        self.answer = None
        self._headers = {name: value for name, value in headers.items() if value}

    def get(self, obj):
        return self._send("GET", path(self._kind(obj), *key_of(obj)))

    def list(self, obj):
        return self._send("GET", path(self._kind(obj), key_of(obj).namespace))

    def create(self, obj):
        return self._send("POST", path(self._kind(obj), key_of(obj).namespace), obj)

    def request_token(self, account):
        return self._send("POST", path(self._kind(account), *key_of(account), "token"), {"spec": {}})

    def patch(self, obj, change, subresource=""):
        return self._send("PATCH", path(self._kind(obj), *key_of(obj), subresource), change)

    def delete(self, obj):
        return self._send("DELETE", path(self._kind(obj), *key_of(obj)))

    def _kind(self, obj):
        group, _, version = obj["apiVersion"].rpartition("/")
        return self._cluster.resource(f"{obj['kind']}.{group}", version)

    def _send(self, method, target, body=None):
        content_type = "application/merge-patch+json" if method == "PATCH" else "application/json"
        connection = HTTPSConnection(self._address, context=self._tls, timeout=30)
        try:
            connection.request(
                method,
                target if method == "GET" else f"{target}?dryRun=All",
                None if body is None else json.dumps(body),
                self._headers | {"Content-Type": content_type},
            )
            response = connection.getresponse()
            self.answer = json.load(response)
        finally:
            connection.close()
        if response.status < 300:
            return None
        assert response.status in (403, 422), self.answer
        return self.answer["message"]
