"""Moving SQLite's write-ahead log into the database, at a moment when nobody writes.

Up to 3.51.2, SQLite can lose committed writes if one connection does that while another writes:
https://sqlite.org/wal.html#walresetbug. So no connection does it by itself. The last one to close
still does, which is safe, as it is alone.
"""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

LOG_BYTES = 4 * 2**20
"""As SQLite's own 1,000 pages. Its file is cut back to this, so a longer one needs a checkpoint."""
PRAGMAS = (
    f"PRAGMA journal_mode=WAL; PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={LOG_BYTES}"
)


async def keep_log_short() -> None:
    if connection.vendor == "sqlite":
        await asyncio.to_thread(checkpoint_if_due, connection.settings_dict["NAME"])


def checkpoint_if_due(database: Path, timeout: float = 20) -> None:
    try:
        if Path(f"{database}-wal").stat().st_size <= LOG_BYTES:
            return
    except FileNotFoundError:
        return
    # FULL would take the write lock by itself, but goes on without it if it is busy.
    with (
        closing(sqlite3.connect(database, timeout, isolation_level=None)) as holder,
        closing(sqlite3.connect(database, timeout)) as mover,
    ):
        holder.execute("BEGIN IMMEDIATE")
        mover.execute("PRAGMA wal_checkpoint(PASSIVE)")
