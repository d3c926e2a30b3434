"""The sockets' addresses."""

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import path, re_path

from games.live.consumer import TableConsumer
from lobby.listing.live import LobbyConsumer
from lobby.page_sockets import InboxConsumer, TopicsConsumer


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


def _view(consumer: type[AsyncWebsocketConsumer]) -> Any:
    return consumer.as_asgi()


routes: list[Any] = [
    path("ws/inbox/", _view(InboxConsumer)),
    path("ws/topics/", _view(TopicsConsumer)),
    path("ws/lobby/", _view(LobbyConsumer)),
    path("ws/tables/<slug:code>/", _view(TableConsumer)),
    re_path("", _view(NoSuchSocket)),
]
sockets: Any = URLRouter(routes)
