"""Daphne, with the site's limits."""

from collections.abc import Callable

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from django.conf import settings

from chinchon_site import pulse
from chinchon_site.asgi import application


def run(host: str, port: int, when_ready: Callable[[], None]) -> None:
    async def begin() -> None:
        await pulse.start()
        when_ready()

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
