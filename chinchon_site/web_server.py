"""Daphne, with the site's limits."""

from collections.abc import Callable
from typing import Any

from daphne import http_protocol
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from django.conf import settings

from chinchon_site import pulse
from chinchon_site.asgi import application

TOO_LARGE = b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"


class BoundedRequest(http_protocol.WebRequest):
    """Daphne would read a body of any size before Django could refuse it."""

    def gotLength(self, length: int | None) -> None:
        self._body_bytes = 0
        super().gotLength(length)
        self._refuse_above_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._body_bytes += len(data)
        if not self._refuse_above_limit(self._body_bytes):
            super().handleContentChunk(data)

    def process(self) -> Any:
        return None if self.channel.transport.disconnecting else super().process()

    def _refuse_above_limit(self, size: int) -> bool:
        transport = self.channel.transport
        if size > settings.CHINCHON_BODY_BYTES and not transport.disconnecting:
            transport.write(TOO_LARGE)
            transport.loseConnection()
        return bool(transport.disconnecting)


def run(host: str, port: int, when_ready: Callable[[], None]) -> None:
    async def begin() -> None:
        await pulse.start()
        when_ready()

    # Daphne has no setting for its request class.
    http_protocol.WebRequest = BoundedRequest
    server = Server(
        application,
        endpoints=build_endpoint_description_strings(host=host, port=port),
        # A phone that loses its network says nothing; this finds out in 15 seconds.
        ping_interval=5,
        ping_timeout=10,
        websocket_timeout=-1,
        websocket_max_frame_size=settings.CHINCHON_FRAME_BYTES,
        websocket_max_message_size=settings.CHINCHON_FRAME_BYTES,
        ready_callable=lambda: twisted_loop.create_task(begin()),
    )
    server.run()
