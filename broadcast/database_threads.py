"""Thread pools in which async code runs database code."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, close_old_connections, connection

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

CONNECTION_ERRORS = (InterfaceError, OperationalError)

_threads = ThreadPoolExecutor(4, thread_name_prefix="database")


async def in_database_thread(
    function: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    def run() -> Answer:
        try:
            return function(*args, **kwargs)
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_threads, run)


def on_lasting_connection(function: Callable[[], Answer]) -> Answer:
    """The function must be safe to run twice: it is run again if the connection was broken."""
    while True:
        is_new = connection.connection is None
        try:
            return function()
        except CONNECTION_ERRORS:
            connection.close()
            if is_new:
                raise
            _drop_broken_spares()


class ReservedThreads:
    """Threads for one kind of work, so that no other holds it up. They keep their connections."""

    def __init__(self, count: int, name: str) -> None:
        self._count = count
        self._threads = ThreadPoolExecutor(count, thread_name_prefix=name)

    async def __call__(
        self,
        function: Callable[Arguments, Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        run = partial(on_lasting_connection, partial(function, *args, **kwargs))
        return await asyncio.get_running_loop().run_in_executor(self._threads, run)

    async def close_connections(self) -> None:
        one_each = Barrier(self._count)

        def close() -> None:
            one_each.wait()
            connection.close()

        await asyncio.gather(*(self(close) for _ in range(self._count)))


in_move_thread = ReservedThreads(3, "moves")
in_batch_thread = ReservedThreads(2, "batches")


def _drop_broken_spares() -> None:
    # The pool would find its broken connections one by one, pausing longer after each.
    if pool := getattr(connection, "pool", None):
        pool.check()


def release_connection() -> None:
    """Before slow work that needs no database. The next query takes a connection again."""
    if not connection.in_atomic_block:
        connection.close()
