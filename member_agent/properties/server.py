from apis.names import Property
from kube.client import Client
from member_agent.properties.provider import Observation


class ApiServer:
    """Reports the cluster's Kubernetes version and certificate authority."""

    def __init__(self, client: Client) -> None:
        self._client = client

    async def run(self) -> None:
        """There is nothing to watch."""

    async def collect(self) -> Observation:
        properties = {Property.VERSION: (await self._client.read("/version"))["gitVersion"]}
        if authority := self._client.connection.certificate_authority:
            properties[Property.CERTIFICATE_AUTHORITY] = authority
        return Observation(properties)
