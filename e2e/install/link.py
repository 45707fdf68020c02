"""A link to one of our API servers that can be made to hang, as a cut network does."""

import asyncio
from contextlib import asynccontextmanager, suppress

from kube.tasks import run_together


class Link:
    def __init__(self, port):
        self._target, self._up, self._carrying = port, asyncio.Event(), set()
        self._up.set()
        self.port = 0

    @asynccontextmanager
    async def serving(self):
        server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.port = server.sockets[0].getsockname()[1]
        try:
            yield self
        finally:
            server.close()
            for task in self._carrying:
                task.cancel()
            await asyncio.gather(*self._carrying, return_exceptions=True)

    async def cut(self):
        self._up.clear()

    async def _carry(self, reader, writer):
        self._carrying.add(asyncio.current_task())
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
            await run_together(self._pump(reader, far_writer), self._pump(far_reader, writer))

    async def _pump(self, reader, writer):
        try:
            while chunk := await reader.read(65536):
                await self._up.wait()
                writer.write(chunk)
                await writer.drain()
        finally:
            writer.close()
