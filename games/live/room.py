"""A web process's copy of one table, kept up to date for the sockets that show it."""

import asyncio
import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache
from typing import Protocol

from django.db import Error as DatabaseError
from django.utils import timezone

from broadcast.batches import Batched
from broadcast.database_threads import in_move_thread
from broadcast.hub import Message, hub
from games.absences.standing_in import absences
from games.announcements import table_group
from games.engine.observation import observe
from games.engine.serialising import game_view, waiting_view
from games.engine.state import Phase
from games.engine.storing import Json
from games.live.computer_calls import ComputerCalls
from games.live.roster import Roster, read_rosters
from games.models import Table
from games.play import log, move_messages
from games.play.deadlines import ms_left
from games.play.positions import Position, position_of, present_rounds
from games.wording import refusals

logger = logging.getLogger(__name__)


class Viewer(Protocol):
    async def show(self, room: "Room") -> None: ...


class Room:
    roster: Roster

    def __init__(self, table_id: int) -> None:
        self.table_id = table_id
        self.viewers: set[Viewer] = set()
        self.position: Position | None = None
        self._computers = ComputerCalls(table_id)
        self._refresher: asyncio.Task[None] | None = None
        self._is_behind = False
        self._has_unannounced_moves = False

    def view(self, seat: int | None, since: int | None = None) -> Json:
        """A whole view, made without a query."""
        if self.position:
            own = None if seat is None else self.roster.seats[seat]
            view = game_view(observe(self.position.state, seat), since, bool(own and own.is_a_bots))
            if self.position.is_paused or (own and own.handed_over):
                view["legal"] = []
        else:
            view = waiting_view(len(self.roster.seats), seat)
        for shown, known in zip(view["seats"], self.roster.seat_views, strict=True):
            shown |= known
        time_left = ms_left(self.position, timezone.now()) if self.position else None
        view["nonce"] = None if seat is None else self.roster.seats[seat].nonce
        table = self.roster.table
        is_revealed = view["phase"] == Phase.OVER and (seat is not None or table.is_public)
        view["secret"] = table.secret if is_revealed and not table.is_sealed else None
        view |= {"cannot_sit": None, "rematch_ms_left": _ms_until(self.roster.rematch_until)}
        view |= {"absent": self._absent(seat), "ms_to_come": _ms_until(self.roster.seat_freed_at)}
        on_call = None if seat is None else self.roster.seats[seat].on_call_until
        view["on_call_ms_left"] = _ms_until(on_call) if table.is_waiting else None
        view = {"type": "view", **view, "ms_left": time_left, **self.roster.table_view}
        if seat is not None and self.roster.rematch_for:
            view["table"] = view["table"] | {"rematch_offered": seat in self.roster.rematch_for}
        return view

    def _absent(self, seat: int | None) -> list[Json]:
        """Those for whom the others may act, now or soon. It may be this seat itself."""
        roster = self.roster
        if seat is None or not (self.position and roster.table_view["table"]["casual"]):
            return []
        away_from = absences(roster.table, roster.seats, self.position, roster.busy)
        return [
            {"seat": number, "ms_left": _ms_until(moment)}
            for number, moment in away_from.items()
            if roster.seats[seat].active
        ]

    async def hear(self, message: Message) -> None:
        known = self.position
        if message["type"] != "moved" or not known or message["after"] > known.state.seq:
            self.refresh_soon()
        elif message["after"] == known.state.seq:
            if position := move_messages.position_after(known, message):
                await self.advance(position)
            else:
                self.refresh_soon()

    async def play(self, known: Position, request: log.Decide) -> Position:
        """Stores a move. It goes through Redis only if another process shows this table."""
        announces = self.roster.is_shown_elsewhere
        position = await in_move_thread(log.play, known, request, announces=announces)
        self._has_unannounced_moves |= not announces
        self._announce_if_due()
        return position

    def _announce_if_due(self) -> None:
        # Somebody who has just arrived on another process may have read the game before a move.
        if self._has_unannounced_moves and self.roster.is_shown_elsewhere:
            self._has_unannounced_moves = False
            hub.publish_soon(table_group(self.table_id), {"type": "revised"})

    async def advance(self, position: Position) -> None:
        if self.position is None or position.state.seq > self.position.state.seq:
            self.position = position
            await self._show_all()

    async def refresh(self) -> None:
        self.roster, position = await _read(self)
        # A move may have arrived while the database was read.
        if position and (not self.position or position.state.seq >= self.position.state.seq):
            self.position = position
        self._announce_if_due()
        await self._show_all()

    def refresh_soon(self) -> None:
        self._is_behind = True
        if self._refresher is None or self._refresher.done():
            self._refresher = asyncio.create_task(self._refresh_while_behind())

    async def close(self) -> None:
        self._is_behind = False
        self._computers.follow(None, ())
        if self._refresher:
            await self._refresher

    async def _refresh_while_behind(self) -> None:
        while self._is_behind:
            self._is_behind = False
            try:
                await self.refresh()
            except DatabaseError as error:
                logger.warning("Game %s cannot be read now: %s", self.table_id, error)
            except Exception:
                logger.exception("Game %s cannot be read", self.table_id)

    async def _show_all(self) -> None:
        for viewer in tuple(self.viewers):
            await viewer.show(self)
        self._computers.follow(self.position, self.roster.seats)


Reading = tuple[Roster, Position | None]


@Batched
def _read(rooms: Sequence[Room]) -> list[Reading | Exception]:
    known = {room.table_id: room.position for room in rooms}
    tables = Table.objects.select_related("game", "deal_set").in_bulk(known)
    rosters = {
        room.table_id: room.roster
        for room in rooms
        if hasattr(room, "roster")
        and room.table_id in tables
        and room.roster.table.revision == tables[room.table_id].revision
    }
    rosters |= read_rosters([table for table in tables.values() if table.pk not in rosters])
    games = {table.pk: table.game for table in tables.values() if table.has_game}
    rounds = present_rounds(
        game for pk, game in games.items() if not ((at := known[pk]) and at.state.seq == game.seq)
    )

    @cache
    def reading(pk: int) -> Reading | Exception:
        if pk not in tables:
            return refusals.TableClosed()
        if pk not in games:
            return rosters[pk], None
        return rosters[pk], position_of(games[pk], known[pk], rosters[pk].seats, rounds.get(pk, ()))

    return [reading(room.table_id) for room in rooms]


def _ms_until(moment: datetime | None) -> int | None:
    return max(0, (moment - timezone.now()) // timedelta(milliseconds=1)) if moment else None
