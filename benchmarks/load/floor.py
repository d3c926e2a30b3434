"""The floor: a stock Channels consumer on the site's own Daphne and layer. It stores nothing."""

import asyncio
import sys
from typing import Any

import django
from channels.generic.websocket import AsyncWebsocketConsumer


class Relay(AsyncWebsocketConsumer):
    """At `/<table>/<bytes>`. Only the move crosses Redis, which is the cheaper way."""

    async def connect(self) -> None:
        _, table, size = self.scope["path"].split("/")
        self.group, self.size = f"floor.{table}", int(size)
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()
        await self.send('{"type": "view"}'.ljust(self.size))

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.group, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.channel_layer.group_send(self.group, {"type": "moved", "move": text_data})

    async def moved(self, event: dict[str, Any]) -> None:
        await self.send(event["move"].ljust(self.size))


if __name__ == "__main__":
    django.setup()
    from chinchon_site.server.running import WebServer

    server = WebServer(Relay.as_asgi(), "127.0.0.1", int(sys.argv[1]))
    server.serve(lambda: asyncio.sleep(0), lambda: asyncio.sleep(0))
