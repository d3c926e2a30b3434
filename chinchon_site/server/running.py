"""Daphne, set up for many sockets."""

import gc
import resource
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from daphne import http_protocol
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from daphne.ws_protocol import WebSocketFactory
from django.conf import settings

from chinchon_site.server.bounds import BoundedRequest, BoundedSocket

Step = Callable[[], Awaitable[None]]

BACKLOG = 1024
MOST_OPEN_FILES = 65_536
CHECK_SECONDS, CHECK_BATCHES = 2, 200


class WebServer(Server):
    def __init__(self, application: Any, host: str, port: int) -> None:
        (endpoint,) = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            signal_handlers=False,
            # A phone that loses its network says nothing; only an unanswered ping shows it.
            ping_interval=settings.CHINCHON_PING_SECONDS,
            ping_timeout=2 * settings.CHINCHON_PING_SECONDS,
            websocket_timeout=-1,
            websocket_max_frame_size=settings.CHINCHON_FRAME_BYTES,
            websocket_max_message_size=settings.CHINCHON_FRAME_BYTES,
        )
        self._ports: list[Any] = []
        self._steps: list[object] = []

    def serve(self, begin: Step, end: Step) -> None:
        """Until SIGTERM or SIGINT: the first stops listening and runs `end`, a second exits."""

        async def stop_gently() -> None:
            for port in self._ports:
                port.stopListening()
            try:
                await end()
            finally:
                self.stop()

        def on_signal() -> None:
            if len(self._steps) > 1:
                self.stop()
            else:
                self._start(stop_gently)

        # Daphne has no setting for either.
        http_protocol.WebRequest = BoundedRequest
        WebSocketFactory.protocol = BoundedSocket
        for number in (signal.SIGINT, signal.SIGTERM):
            twisted_loop.add_signal_handler(number, on_signal)
        self.ready_callable = lambda: self._start(begin)
        _allow_many_sockets()
        # What is loaded by now stays for good, so later collections need not look at it.
        gc.collect()
        gc.freeze()
        self.run()

    @property
    def is_answering(self) -> bool:
        return any("application_instance" in each for each in self.connections.values())

    def listen_success(self, port: Any) -> None:
        self._ports.append(port)

    def timeout_checker(self) -> None:
        """Spreads the pings over time. Daphne sends all at once, which holds up every table."""
        everyone = list(self.connections)
        _pace_garbage_collection(len(everyone))
        for batch in range(min(CHECK_BATCHES, len(everyone))):
            delay = CHECK_SECONDS * batch / CHECK_BATCHES
            twisted_loop.call_later(delay, _check_timeouts, everyone[batch::CHECK_BATCHES])
        twisted_loop.call_later(CHECK_SECONDS, self.timeout_checker)

    def _start(self, step: Step) -> None:
        self._steps.append(twisted_loop.create_task(step()))


def _check_timeouts(connections: list[Any]) -> None:
    for connection in connections:
        connection.check_timeouts()


def _allow_many_sockets() -> None:
    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_OPEN_FILES if most == resource.RLIM_INFINITY else most
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))


def _pace_garbage_collection(connections: int) -> None:
    """Makes full collections rarer as sockets grow in number, since each then takes longer.

    They cannot be switched off: a closed socket is a reference cycle, which only they free.
    """
    gc.set_threshold(10_000, 1, 1 + connections // 50)
