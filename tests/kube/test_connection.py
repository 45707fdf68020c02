import asyncio

import pytest

from kube.client import connect
from kube.connection import Credentials
from kube.errors import Unreachable

KUBECONFIG = """
current-context: a
contexts: [{name: a, context: {cluster: a, user: a}}]
clusters: [{name: a, cluster: {server: "https://127.0.0.1:%d"}}]
users: [{name: a, user: {token: secret}}]
"""


@pytest.mark.parametrize(
    ("exempt", "in_pod", "proxied"), [("", False, True), ("127.0.0.1", False, False), ("", True, False)]
)
async def test_the_environments_proxy_is_used_unless_the_server_is_exempt(
    tmp_path, monkeypatch, exempt, in_pod, proxied
):
    heard = []

    async def listen(reader, writer):
        heard.append(await reader.read(7))
        writer.close()

    async with await asyncio.start_server(listen, "127.0.0.1") as server:
        port = server.sockets[0].getsockname()[1]
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{port}")
        monkeypatch.setenv("no_proxy", exempt)
        monkeypatch.delenv("NO_PROXY", raising=False)
        (tmp_path / "kubeconfig").write_text(KUBECONFIG % port)

        def load_in_pod(client_configuration, **_):
            client_configuration.host = f"https://127.0.0.1:{port}"

        monkeypatch.setattr("kube.connection.load_incluster_config", load_in_pod)
        with pytest.raises(Unreachable):
            async with connect(Credentials(None if in_pod else tmp_path / "kubeconfig")):
                pass
    assert (heard[0] == b"CONNECT") is proxied
