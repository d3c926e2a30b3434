"""Everything about a table that is not in its game's log, as read at one moment."""

from dataclasses import dataclass

from games.engine.storing import Json
from games.models import ChatLine, Seat, Table

CHAT_LINES_KEPT = 50


@dataclass(frozen=True, slots=True)
class Roster:
    table: Table
    seats: list[Seat]
    chat: list[ChatLine]
    table_view: Json
    seat_views: list[Json]


def read_roster(table_id: int) -> Roster:
    table = Table.objects.get(pk=table_id)
    seats = list(table.seats.select_related("user"))
    chat = table.chat_lines.select_related("user").order_by("-pk")[:CHAT_LINES_KEPT]
    seat_views = [{"name": seat.name, "online": seat.away_since is None} for seat in seats]
    return Roster(table, seats, list(chat)[::-1], _table_view(table, seats), seat_views)


def _table_view(table: Table, seats: list[Seat]) -> Json:
    return {
        "commitment": table.commitment,
        "table": {
            "seats": table.seat_count,
            "limit": table.limit,
            "seconds": table.seconds,
            "access": table.access,
            "rated": table.rated,
            "host": next((seat.number for seat in seats if seat.user_id == table.host_id), None),
            "rematch": _asking_for_rematch(table, seats),
        },
    }


def _asking_for_rematch(table: Table, seats: list[Seat]) -> list[int]:
    if table.status != Table.Status.OVER:
        return []
    asking = Seat.objects.filter(table__rematch_of=table, table__status=Table.Status.WAITING)
    users = set(asking.values_list("user_id", flat=True))
    return [seat.number for seat in seats if seat.user_id and seat.user_id in users]
