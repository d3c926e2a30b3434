"""The ASGI application: pages and sockets."""

import asyncio
import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chinchon_site.settings")
pages = get_asgi_application()

# These import models, so Django has to be set up first.
from chinchon_site.routing import sockets  # noqa: E402
from chinchon_site.server import background_loops  # noqa: E402
from chinchon_site.server.page_queue import PageQueue  # noqa: E402
from chinchon_site.server.proxies import behind_proxies  # noqa: E402
from sockets.process import process  # noqa: E402

MONITORS = ("/healthz", "/metrics")
_queued_pages = PageQueue(pages)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no lifespan events, so under plain `daphne` the first request starts these.
    await background_loops.start()
    scope = behind_proxies(scope)
    if not scope["path"].startswith(MONITORS):
        process.note_visit()
    if scope["type"] == "websocket":
        await sockets(scope, receive, send)
    elif scope["method"] == "POST":
        await _queued_pages(scope, _ignore_client_disconnect(receive), send)
    else:
        await _queued_pages(scope, receive, send)


def _ignore_client_disconnect(receive: Any) -> Any:
    """A second tap drops the first request. Django would stop halfway, before saving the login."""
    has_whole_body = False

    async def receiving() -> Any:
        nonlocal has_whole_body
        if has_whole_body:
            await asyncio.Future()
        message = await receive()
        has_whole_body = not message.get("more_body")
        return message

    return receiving
