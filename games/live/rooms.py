"""The rooms of this process: one for each table that it has a socket for."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime

from django.db.models.expressions import RawSQL

from broadcast.database_threads import in_batch_thread
from broadcast.hub import hub
from games.announcements import table_group
from games.live.room import Room
from games.models import Table

Version = tuple[int, int | None, datetime | None]
"""A table's revision, and its game's seq and deadline."""


class Rooms:
    def __init__(self) -> None:
        self.open: dict[int, Room] = {}
        self._users: Counter[int] = Counter()

    @asynccontextmanager
    async def using(self, table_id: int) -> AsyncIterator[Room]:
        is_first = table_id not in self.open
        room = self.open.setdefault(table_id, Room(table_id))
        self._users[table_id] += 1
        try:
            # Join the group before reading the state: a move made in between would be missed.
            if is_first:
                await hub.join(table_group(table_id), room.hear)
            yield room
        finally:
            self._users[table_id] -= 1
            if not self._users[table_id]:
                del self._users[table_id], self.open[table_id]
                await hub.leave(table_group(table_id), room.hear)
                await room.close()

    async def catch_up(self) -> None:
        """Finds, in one query, the tables whose last change was never announced."""
        if self.open:
            stored = await in_batch_thread(_read_versions, list(self.open))
            for table_id, version in stored.items():
                room = self.open.get(table_id)
                if room and room.viewers and _is_behind(room, version):
                    room.refresh_soon()


def _read_versions(table_ids: list[int]) -> dict[int, Version]:
    # Preparing a thousand parameters one by one would hold up every move meanwhile.
    tables = Table.objects.filter(pk__in=RawSQL(",".join(f"{each:d}" for each in table_ids), []))
    rows = tables.values_list("pk", "revision", "game__seq", "game__deadline")
    return {table_id: (revision, seq, deadline) for table_id, revision, seq, deadline in rows}


def _is_behind(room: Room, stored: Version) -> bool:
    revision, seq, deadline = stored
    if revision > room.roster.table.revision:
        return True
    if seq is None or room.position is None:
        return seq is not None
    known = room.position
    return seq > known.state.seq or (seq == known.state.seq and deadline != known.deadline)


rooms = Rooms()
