"""Credentials and transport for one API server. Credentials are read again while running, so they can be rotated."""

import logging
import os
import re
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.request import getproxies, proxy_bypass

import aiohttp
import structlog
import yaml
from yarl import URL

from kube.errors import ConfigError
from kube.library import ConfigException, Configuration, RESTClientObject, load_incluster_config, load_kube_config

RELOAD_SECONDS = 20
REFUSED_RELOAD_SECONDS = 2
log = structlog.get_logger()

# The loader logs at debug level what it reads, and repeats as an error what it raises.
logging.getLogger("kubernetes_asyncio").setLevel(logging.CRITICAL)


@dataclass(frozen=True)
class Credentials:
    """Where credentials come from: a kubeconfig, or without one the pod's service account."""

    kubeconfig: Path | None = None
    """One file, or several joined as in KUBECONFIG."""
    context: str | None = None

    async def load(self) -> Configuration:
        config = Configuration()
        config.connection_pool_maxsize = 0  # every watch keeps a connection, and callers bound their own calls
        if self.kubeconfig is None:
            try:
                load_incluster_config(client_configuration=config, try_refresh_token=False)
            except ConfigException as error:
                raise ConfigError(f"no in-cluster credentials ({error}): outside a pod, pass a kubeconfig") from error
            return config
        if not any(map(os.path.isfile, str(self.kubeconfig).split(os.pathsep))):
            raise ConfigError(f"the kubeconfig {self.kubeconfig} is not a file: check the path")
        try:
            await load_kube_config(str(self.kubeconfig), self.context, config, persist_config=False)
        except Exception as error:  # the loader lets through whatever a malformed file causes
            raise ConfigError(f"cannot use the kubeconfig {self.kubeconfig}: {_cause(error)}") from None
        return config


def _cause(error: Exception) -> str:
    """Why a kubeconfig was refused, without quoting it: it holds secrets."""
    if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
        return f"it is not valid YAML at line {error.problem_mark.line + 1}"
    if isinstance(error, UnicodeError):
        return "it is not UTF-8 text"
    if missing := re.search(r"Expected object with name (.+) in .*/(context|cluster)s list", str(error)):
        return f"it has no {missing[2]} {missing[1]}: `kubectl config get-{missing[2]}s` lists those that it has"
    if isinstance(error, ConfigException | OSError):
        return str(error).partition("{")[0].strip().splitlines()[0]
    return "it does not hold clusters, users and contexts as kubectl writes them"


class Connection:
    def __init__(self, credentials: Credentials) -> None:
        self.credentials = credentials
        self._loaded_at = 0.0
        self._refused = False
        self._tls: tuple[object, ...] = ()
        self._transports: list[RESTClientObject] = []
        self._headers: dict[str, str] = {}
        self.host = ""
        self.certificate_authority = ""

    async def load(self) -> None:
        self._loaded_at, self._refused = time.monotonic(), False
        config = await self.credentials.load()
        # Left to itself, aiohttp looks for a proxy and a .netrc on every call, in threads.
        config.trust_env = False
        if self.credentials.kubeconfig:  # no proxy can reach a pod's own API server at its cluster IP
            config.proxy = config.proxy or _proxy_for(URL(config.host or ""))
        try:
            authority, *client = (_read(file) for file in (config.ssl_ca_cert, config.cert_file, config.key_file))
            tls = (authority, *client, config.verify_ssl, config.tls_server_name, config.proxy)
            if tls != self._tls:
                # The former transport stays open for the watches that it still carries.
                self._transports.append(RESTClientObject(config))
                self._tls = tls
        except (OSError, UnicodeError) as error:
            raise ConfigError(f"cannot use the certificates for {config.host}: {error}") from None
        token = config.api_key.get("BearerToken", "").strip()
        self._headers = {"User-Agent": "fleethub"} | ({"Authorization": token} if token else {})
        self.host, self.certificate_authority = config.host or "", authority

    async def send(
        self, method: str, target: str, headers: dict[str, str], body: bytes | None, timeout: aiohttp.ClientTimeout
    ) -> aiohttp.ClientResponse:
        transport = self._transports[-1]
        session: aiohttp.ClientSession = transport.pool_manager
        response = await session.request(
            method,
            URL(self.host + target, encoded=True),
            headers=self._headers | headers,
            data=body,
            timeout=timeout,
            proxy=transport.proxy,
            server_hostname=transport.server_hostname,
            allow_redirects=False,
        )
        self._refused |= response.status in (401, 403)
        return response

    async def refresh(self) -> None:
        """Read the credentials again if it is time to, which a refusal brings forward. A failure keeps ours."""
        if time.monotonic() - self._loaded_at < (REFUSED_RELOAD_SECONDS if self._refused else RELOAD_SECONDS):
            return
        try:
            await self.load()
        except ConfigError as error:
            log.warning("keeping the previous credentials", error=str(error))

    async def close(self) -> None:
        for transport in self._transports:
            await transport.close()


def _proxy_for(server: URL) -> str | None:
    return None if proxy_bypass(server.host or "") else getproxies().get(server.scheme)


def _read(file: str | None) -> str:
    return Path(file).read_text() if file else ""
