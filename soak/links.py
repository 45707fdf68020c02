"""One agent's way to one API server: a proxy and a credential that nobody else uses."""

import ssl
from random import Random

from apis.names import SYSTEM_NAMESPACE
from fleethub.local.directory import FleetDirectory
from fleethub.local.kubeconfig import Access, write_kubeconfig
from fleethub.local.rights import TOKEN_SECONDS
from kube.client import Client
from kube.resource import SERVICE_ACCOUNTS, Key, Resource
from soak.proxy import Proxy
from soak.retrying import insist

SECRETS = Resource("", "v1", "Secret", "secrets", True)
PROXIES = "proxies"
"""The folder, in the fleet's state, of the proxies' authority and the kubeconfigs that lead through them."""


class Link:
    def __init__(self, directory: FleetDirectory, name: str, admin: Client, account: str, random: Random) -> None:
        self._admin, self._account = admin, Key(SYSTEM_NAMESPACE, account)
        self._secret = Key(SYSTEM_NAMESPACE, name)
        trust = ssl.create_default_context(cadata=admin.connection.certificate_authority)
        self.proxy = Proxy(admin.connection.host, trust, random)
        self.kubeconfig = directory.kubeconfig_of(PROXIES, user=name)

    async def issue_credential(self) -> None:
        """The token is bound to a Secret, and is good for as long as that exists."""
        secret = {"apiVersion": "v1", "kind": "Secret", "metadata": self._secret._asdict()}
        await insist(lambda: self._admin.apply(SECRETS, secret))
        bound_to = {"apiVersion": "v1", "kind": "Secret", "name": self._secret.name}
        request = {"spec": {"expirationSeconds": TOKEN_SECONDS, "boundObjectRef": bound_to}}
        answer = await insist(lambda: self._admin.create_subresource(SERVICE_ACCOUNTS, self._account, "token", request))
        user = {"token": answer["status"]["token"]}
        write_kubeconfig(self.kubeconfig, Access("proxy", self.proxy.url, self.kubeconfig.with_name("ca.crt"), user))

    async def revoke_credential(self) -> None:
        await insist(lambda: self._admin.delete(SECRETS, self._secret))
