"""The table's socket."""

from functools import partial

from django.http import Http404

from accounts.live.consumer import SiteConsumer
from accounts.live.database import in_database_thread
from accounts.live.hub import Message
from accounts.live.process import process
from accounts.models import User
from games import attendance, chat, log, refusals
from games.access import access_table, seat_of
from games.live import frames
from games.live.room import Room
from games.live.rooms import rooms
from games.models import Seat, Table


class TableConsumer(SiteConsumer):
    room: Room
    _shown: object = None
    _last_chat_line = 0

    @property
    def seat(self) -> Seat | None:
        return seat_of(self.user, self.room.roster.seats)

    async def enter(self, query: dict[str, str]) -> None:
        nonce = frames.read_nonce(query)
        code = self.scope["url_route"]["kwargs"]["code"]
        try:
            table = await in_database_thread(access_table, self.user, code)
        except Http404:
            raise refusals.NotYourTable from None
        self.room = await self.exits.enter_async_context(rooms.using(table.pk))
        if self.connection:
            depart = partial(attendance.depart, table.pk, self.connection.pk)
            self.exits.push_async_callback(process.insist, depart)
            await in_database_thread(attendance.arrive, table.pk, self.connection, nonce)
        await self.room.refresh()
        self.room.viewers.add(self)
        self.exits.callback(self.room.viewers.discard, self)
        await self.show(self.room)

    async def handle(self, frame: Message) -> None:
        if not (self.seat and self.room.position):
            # The seat or the start may be so new that its announcement is still on the way.
            await self.room.refresh()
        seat = self.seat
        if seat is None or not isinstance(self.user, User):
            raise refusals.NotSeated
        if frame.get("type") == "chat":
            text = frames.field(frame, "text", str)
            await in_database_thread(chat.say, self.room.table_id, self.user, text)
            await self.room.refresh()
            return
        request = frames.read_move_request(frame, seat.number)
        known = self.room.position
        if known is None:
            raise refusals.NotStarted
        position = await in_database_thread(log.play, known, request)
        if position.state.seq > known.state.seq:
            await self.room.advance(position)
        else:
            await self.send_frame(self.room.view(seat.number))

    async def show(self, room: Room) -> None:
        """Sends what this viewer has not been sent yet."""
        roster, position, seat = room.roster, room.position, self.seat
        if roster.table.status == Table.Status.CANCELLED:
            await self.turn_away(refusals.TableClosed())
            return
        if seat is None and position:
            await self.turn_away(refusals.TableFull())
            return
        moment = position and (position.state.seq, position.deadline)
        if (showing := (moment, roster.table_view, roster.seat_views)) != self._shown:
            self._shown = showing
            await self.send_frame(room.view(seat.number if seat else None))
        for line in roster.chat if seat else ():
            if line.pk > self._last_chat_line:
                self._last_chat_line = line.pk
                said = {"id": line.pk, "name": line.user.username, "text": line.text}
                await self.send_frame({"type": "chat", **said})
