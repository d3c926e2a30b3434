"""Pages are made one at a time, so that a crowd that opens them holds up no move.

Each page runs in a thread, and every running thread makes a move wait for Python's global lock.
"""

import asyncio
import sys
from typing import Any

from django.conf import settings

LONGEST_TURN_SECONDS = 0.25
"""A page that takes longer is probably waiting for something, and lets the next one begin."""
SWITCH_SECONDS = 0.001
"""How long a move waits for the lock while a page is made. Kept on, it slows opening sockets."""


class PageTurns:
    def __init__(self, application: Any) -> None:
        self.application = application
        self._turns = asyncio.Lock()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] != "GET" or scope["path"].startswith((settings.STATIC_URL, "/healthz")):
            await self.application(scope, receive, send)
            return
        await self._turns.acquire()
        has_turn, usual_switch = True, sys.getswitchinterval()
        sys.setswitchinterval(SWITCH_SECONDS)

        def end_turn() -> None:
            nonlocal has_turn
            if has_turn:
                has_turn = False
                sys.setswitchinterval(usual_switch)
                self._turns.release()

        async def sending(message: Any) -> None:
            end_turn()
            await send(message)

        timer = asyncio.get_running_loop().call_later(LONGEST_TURN_SECONDS, end_turn)
        try:
            await self.application(scope, receive, sending)
        finally:
            timer.cancel()
            end_turn()
