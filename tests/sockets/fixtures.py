"""Sockets to the site's ASGI application, in this process."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from django.db import connection, connections

from accounts.refusals import Refusal
from broadcast.database_threads import in_database_thread as call
from tests import cast
from tests.positions import sensible_frame

PATIENCE = 10


class Socket:
    def __init__(self, communicator):
        self.communicator = communicator
        self.frames = []
        self.view = None

    async def send(self, frame):
        await self.communicator.send_json_to(frame)

    async def receive(self):
        message = await self.communicator.receive_output(PATIENCE)
        if message["type"] == "websocket.close":
            return {"type": "closed", "code": message.get("code")}
        frame = json.loads(message["text"])
        self.frames.append(frame)
        self.view = frame if frame["type"] == "view" else self.view
        return frame

    async def next(self, kind, where=lambda frame: True):
        """The next frame of a kind. An error or a close that was not asked for fails the test."""
        async with asyncio.timeout(PATIENCE):
            while True:
                frame = await self.receive()
                if frame["type"] == kind and where(frame):
                    return frame
                assert frame["type"] not in ("error", "closed"), frame

    async def sees(self, where):
        if not (self.view and where(self.view)):
            await self.next("view", where)
        return self.view

    async def move(self, kind, **fields):
        """Answers the present view, and waits for the next one."""
        seq = self.view["seq"]
        await self.send({"type": kind, "seq": seq, **fields})
        return await self.sees(lambda view: view["seq"] > seq)

    async def refusal(self, frame):
        await self.send(frame)
        return (await self.next("error"))["code"]

    async def play_to_the_end(self):
        answered = None
        while (view := self.view) is None or view["phase"] != "over":
            if view and view["step"] != answered:
                answered = view["step"]
                if view["phase"] == "result":
                    await self.send({"type": "ready", "round": view["round"]})
                elif view["turn"] is not None and view["turn"] == view["you"]:
                    await self.send(sensible_frame(view))
            await self.next("view")
        return view

    async def close(self):
        await self.communicator.disconnect(timeout=PATIENCE)


class Sockets:
    def __init__(self, application):
        self.application = application
        self.opened = []

    async def knock(self, path, user=None, session=None, **headers):
        """The socket, or None if the handshake is refused."""
        session = session or (user and await call(cast.session_key, user))
        headers = {"host": "localhost", "origin": "http://localhost"} | headers
        headers |= {"cookie": f"sessionid={session}"} if session else {}
        pairs = [(name.encode(), value.encode()) for name, value in headers.items() if value]
        socket = Socket(WebsocketCommunicator(self.application, path, pairs))
        self.opened.append(socket)
        accepted, _ = await socket.communicator.connect(PATIENCE)
        return socket if accepted else None

    async def at(self, table, user=None, query="", **options):
        return await self.knock(f"/ws/tables/{table.code}/{query}", user, **options)

    async def game(self, *users, deal=0, **options):
        """A table with a socket for each user, all showing the first turn."""
        table = await call(cast.seated, users, deal, **options)
        opened = [await self.at(table, user) for user in users]
        for socket in opened:
            await socket.sees(lambda view: view["phase"] == "draw")
        return table, *opened


@pytest.fixture
async def sockets(transactional_db):
    from chinchon_site import asgi
    from chinchon_site.server import background_loops

    made = Sockets(asgi.application)
    yield made
    for socket in made.opened:
        if not socket.communicator.future.done():
            await socket.close()
    await background_loops.stop()
    # The communicator keeps Channels from closing the connection of its own thread.
    await sync_to_async(connections.close_all)()


@pytest.fixture
def race(transactional_db):
    """Runs functions at once, each on its own connection, and gives their answers or refusals."""
    assert connection.vendor == "postgresql", "Races need PostgreSQL: run scripts/test."

    def run(*functions):
        start = Barrier(len(functions))

        def racer(function):
            try:
                connection.ensure_connection()
                start.wait()
                return function()
            except Refusal as refusal:
                return refusal.code
            finally:
                connection.close()

        with ThreadPoolExecutor(len(functions)) as threads:
            return list(threads.map(racer, functions))

    return run
