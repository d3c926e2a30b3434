"""A TCP relay on loopback whose open connections can go silent, as in a failover."""

import asyncio
from contextlib import suppress


class Relay:
    def __init__(self, target_port):
        self.target_port, self._era, self._writers = target_port, 0, []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *error):
        self._server.close()
        for writer in self._writers:
            writer.close()

    def drop_silently(self):
        """Those connections stay open and carry nothing. New ones work."""
        self._era += 1

    async def _relay(self, from_client, to_client):
        era = self._era
        from_target, to_target = await asyncio.open_connection("127.0.0.1", self.target_port)
        self._writers += [to_client, to_target]

        async def carry(reader, writer):
            with suppress(ConnectionError):
                while data := await reader.read(65536):
                    if era == self._era:
                        writer.write(data)
            if era == self._era:
                writer.close()

        await asyncio.gather(carry(from_client, to_target), carry(from_target, to_client))
