"""Limits on what Daphne keeps in memory for one request or socket."""

from typing import Any

from autobahn.websocket.types import ConnectionDeny
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from sockets.consumer import WRONG_TOKEN

TOO_LARGE = b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"


class BoundedRequest(WebRequest):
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


class BoundedSocket(WebSocketProtocol):
    """Drops a client that does not read, or that sends faster than it can be refused."""

    def handle_reply(self, message: Any) -> None:
        # Daphne refuses every handshake with 403.
        if message.get("code") == WRONG_TOKEN and self.state == self.STATE_CONNECTING:
            self.handshake_deferred.errback(ConnectionDeny(401, "Unauthorized"))
            del self.handshake_deferred
            self.server.protocol_disconnected(self)
        else:
            super().handle_reply(message)

    def onOpen(self) -> None:
        super().onOpen()
        # Twisted calls `pauseProducing` when more than this waits to be sent.
        self.transport.bufferSize = settings.CHINCHON_UNREAD_BYTES
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.application_queue.qsize() > 2 * settings.CHINCHON_MESSAGES_IN_20_SECONDS:
            self.dropConnection(abort=True)
        else:
            super().onMessage(payload, isBinary)

    def sendMessage(self, *args: Any, **kwargs: Any) -> None:
        # Autobahn applies its size limit to outgoing messages too, and a busy lobby is larger.
        self.maxMessagePayloadSize = 0
        try:
            super().sendMessage(*args, **kwargs)
        finally:
            self.maxMessagePayloadSize = settings.CHINCHON_FRAME_BYTES

    def pauseProducing(self) -> None:
        self.dropConnection(abort=True)

    def resumeProducing(self) -> None:
        """Never paused: it is dropped instead."""

    def stopProducing(self) -> None:
        """`onClose` hears of the lost connection too."""
