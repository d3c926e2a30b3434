"""Thread pools in which async code runs database code."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, close_old_connections, connection

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

URGENT_THREADS = 3
CONNECTION_ERRORS = (InterfaceError, OperationalError)

_threads = ThreadPoolExecutor(4, thread_name_prefix="database")
_urgent_threads = ThreadPoolExecutor(URGENT_THREADS, thread_name_prefix="urgent")


async def in_database_thread(
    function: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    def run() -> Answer:
        try:
            return function(*args, **kwargs)
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_threads, run)


async def urgently(
    function: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Answer:
    """For moves and heartbeats: in threads of their own, which keep their connections open.

    The function must be safe to run twice: it is run again if the connection was broken.
    """

    def run() -> Answer:
        while True:
            is_new = connection.connection is None
            try:
                return function(*args, **kwargs)
            except CONNECTION_ERRORS:
                connection.close()
                if is_new:
                    raise
                _drop_broken_spares()

    return await asyncio.get_running_loop().run_in_executor(_urgent_threads, run)


async def close_lasting_connections() -> None:
    one_each = Barrier(URGENT_THREADS)

    def close() -> None:
        one_each.wait()
        connection.close()

    await asyncio.gather(*(urgently(close) for _ in range(URGENT_THREADS)))


def _drop_broken_spares() -> None:
    # The pool would find its broken connections one by one, pausing longer after each.
    if pool := getattr(connection, "pool", None):
        pool.check()


def release_connection() -> None:
    """Before slow work that needs no database. The next query takes a connection again."""
    if not connection.in_atomic_block:
        connection.close()
