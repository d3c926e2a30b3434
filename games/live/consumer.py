"""The table's socket."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

from django.utils import translation
from prometheus_client import Histogram

from accounts.login.tokens import NotForBots
from accounts.models import User
from accounts.refusals import Refusal
from broadcast.batches import Batched
from broadcast.database_threads import in_database_thread
from broadcast.hub import Message
from games.absences import pausing, standing_in
from games.computers import hints
from games.engine.observation import observe
from games.live import chat, frames
from games.live.chat_feed import ChatFeed
from games.live.room import Room
from games.live.rooms import rooms
from games.live.roster import Roster
from games.models import Seat, Table
from games.tables import attendance
from games.tables.access import (
    obstacle_to_sitting,
    require_a_view,
    seat_of,
    why_unseated,
)
from games.wording import refusals
from sockets.consumer import SiteConsumer
from sockets.process import process

MOVE_SECONDS = Histogram(
    "chinchon_move_seconds",
    "From a player's move to its views on this process, storing included.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)

_NOT_FOR_BOTS = ("chat", "hint", "pace", *standing_in.Remedy)

_arrive, _depart = Batched(attendance.arrive), Batched(attendance.depart)


class TableConsumer(SiteConsumer):
    counts_visitors = True
    room: Room
    _is_looking = True
    _shown: object = None
    _chat_roster: Roster | None = None
    _checked_roster: Roster | None = None
    _had_a_seat = False
    _seq_shown = 0
    _cannot_sit: str | None = None

    def __str__(self) -> str:
        return f"game {self.room.table_id}"

    @property
    def seat(self) -> Seat | None:
        return seat_of(self.user, self.room.roster.seats)

    async def enter(self, query: dict[str, str]) -> None:
        self._nonce = frames.read_nonce(query)
        self._chat = ChatFeed(self.user.pk, self.language)
        table_id = await self._attend()
        self.room = await self.exits.enter_async_context(rooms.using(table_id))
        await self.room.refresh()
        self.room.viewers.add(self)
        self.exits.callback(self.room.viewers.discard, self)
        await self.show(self.room)

    async def enter_again(self) -> None:
        await self._attend()
        self.room.refresh_soon()

    async def _attend(self) -> int:
        assert self.connection
        code = self.scope["url_route"]["kwargs"]["code"].lower()
        arrival = attendance.Arrival(
            code, self.user, self.connection, self._nonce, self._is_looking
        )
        table = await _arrive(arrival)
        self.exits.push_async_callback(
            process.insist, partial(_depart, (table.pk, self.connection.pk))
        )
        if not table.is_running:
            await in_database_thread(attendance.settle_arrival, table.pk, self.connection)
        return table.pk

    async def handle(self, frame: Message) -> None:
        if not (self.seat and self.room.position):
            # The seat or the start may be so new that its announcement is still on the way.
            await self.room.refresh()
        seat = self.seat
        if seat is None or seat.handed_over or not isinstance(self.user, User):
            raise refusals.NotSeated
        if self.user.is_bot and frame.get("type") in _NOT_FOR_BOTS:
            raise NotForBots
        match frame.get("type"):
            case "chat":
                await self._say(self.user, frame)
            case "hint":
                await self._give_hint(seat)
            case "looking":
                self._is_looking = frames.field(frame, "looking", bool)
                await self._change(attendance.look, self.connection, is_looking=self._is_looking)
            case "resign" if self.room.roster.table.paused_at:
                await self._change(pausing.resign, seat.number)
            case _ if deed := frames.read_deed(frame):
                await self._change(deed, self.user)
            case _:
                await self._move(self.user, seat, frame)

    async def _change(self, function: Callable[..., None], *args: object, **kwargs: object) -> None:
        await in_database_thread(function, self.room.table_id, *args, **kwargs)
        await self.room.refresh()

    async def _move(self, user: User, seat: Seat, frame: Message) -> None:
        request = frames.read_move_request(frame, seat.number)
        if seat.level and seat.active and self.room.roster.table.policy.may_pause:
            await self._change(standing_in.take_seat_back, user)
        known = self.room.position
        if known is None:
            raise refusals.NotStarted
        began = time.perf_counter()
        position = await self.room.play(known, request)
        if position.state.seq > known.state.seq:
            await self.room.advance(position)
            MOVE_SECONDS.observe(time.perf_counter() - began)
        else:
            await self.send_frame(self.room.view(seat.number))

    async def show(self, room: Room) -> None:
        """Sends what this viewer has not been sent yet."""
        # The table may change again while the viewer is checked.
        while room.roster is not self._checked_roster:
            if not await self._may_stay(room.roster):
                return
        roster, position, seat = room.roster, room.position, self.seat
        moment = position and (position.state.seq, position.deadline)
        waits = (roster.seat_freed_at, seat and seat.on_call_until, roster.rematch_for)
        showing = (moment, waits, roster.table_view, roster.seat_views, self._cannot_sit)
        if showing != self._shown:
            self._shown = showing
            view = room.view(seat.number if seat else None, since=self._seq_shown)
            self._seq_shown = view["seq"]
            view["cannot_sit"] = self._cannot_sit
            await self.send_frame(view)
        if seat and not seat.is_a_bots and roster is not self._chat_roster:
            self._chat_roster = roster
            for frame in self._chat.news(roster):
                await self.send_frame(frame)

    async def _may_stay(self, roster: Roster) -> bool:
        table, seat = roster.table, seat_of(self.user, roster.seats)
        try:
            if table.status == Table.Status.CANCELLED:
                raise refusals.TableClosed
            if seat is None and self._had_a_seat:
                raise await in_database_thread(why_unseated, self.user, table, roster.seats)
            # At a table that everybody may watch, only a block ends an onlooker's right.
            is_open = table.is_public and table.watchable and not roster.is_blocked(self.user.pk)
            if seat is None and not is_open:
                await in_database_thread(
                    require_a_view, self.user, table, roster.seats, is_watching=True
                )
        except Refusal as refusal:
            await self.turn_away(refusal)
            return False
        self._cannot_sit = None if seat else await self._why_not_to_sit(roster)
        self._checked_roster, self._had_a_seat = roster, seat is not None
        return True

    async def _why_not_to_sit(self, roster: Roster) -> str | None:
        user, table = self.user, roster.table
        if not (isinstance(user, User) and table.is_waiting):
            return None
        obstacle = await in_database_thread(obstacle_to_sitting, user, table, roster.seats)
        # The button then leads a guest to register.
        if isinstance(obstacle, refusals.MembersOnly):
            return None
        with translation.override(self.language):
            return obstacle.message if obstacle else None

    async def _give_hint(self, seat: Seat) -> None:
        if self.room.roster.table.is_contest:
            raise refusals.NoHintsOnSharedDeals
        if not (self.room.position and self.room.roster.table.policy.gives_hints):
            raise hints.NoHints
        seen = observe(self.room.position.state, seat.number)
        frame = await asyncio.to_thread(hints.hint_frame, seen, self.language)
        await in_database_thread(hints.note_given, self.room.table_id, seen.seq)
        await self.send_frame(frame)

    def _player_on_turn(self) -> int | None:
        turn = self.room.position.state.turn if self.room.position else None
        return None if turn is None else self.room.roster.seats[turn].user_id

    async def _say(self, user: User, frame: Message) -> None:
        table_id, key = self.room.table_id, frames.read_chat_key(frame)
        if frame.get("phrase") == chat.NUDGE:
            say = partial(chat.nudge, table_id, user, self._player_on_turn())
        elif "phrase" in frame:
            say = partial(chat.say_phrase, table_id, user, frames.read_phrase(frame))
        else:
            say = partial(chat.say, table_id, user, frames.field(frame, "text", str))
        try:
            await in_database_thread(say, key=key)
        except Refusal as refusal:
            await self.refuse(refusal, key=key)
        await self.room.refresh()
