"""Everything about a table that is not in its game's log, as read at one moment."""

from dataclasses import dataclass

from django.db.models import Count, Q

from accounts.models import Block
from games.engine.house_rules import differences
from games.engine.storing import Json, read_rules
from games.models import ChatLine, Game, Rating, Seat, Table

CHAT_LINES_KEPT = 50


@dataclass(frozen=True, slots=True)
class Roster:
    table: Table
    seats: list[Seat]
    chat: list[ChatLine]
    blocks: set[frozenset[int]]
    table_view: Json
    seat_views: list[Json]

    def may_read(self, user_id: int | None, line: ChatLine) -> bool:
        return not line.hidden and frozenset({user_id or 0, line.user_id}) not in self.blocks


def read_roster(table: Table) -> Roster:
    seats = list(table.seats.select_related("user"))
    users = [seat.user_id for seat in seats if seat.user_id]
    chat = table.chat_lines.select_related("user").order_by("-pk")[:CHAT_LINES_KEPT]
    blocks = Block.objects.filter(blocker__in=users).values_list("blocker", "blocked")
    blocks = blocks.union(Block.objects.filter(blocked__in=users).values_list("blocker", "blocked"))
    ratings = Rating.objects.filter(user__in=users, kind=table.rating_kind)
    shown_ratings: dict[int | None, str] = {rating.user_id: str(rating) for rating in ratings}
    return Roster(
        table=table,
        seats=seats,
        chat=list(chat)[::-1],
        blocks=set(map(frozenset, blocks)),
        table_view=_table_view(table, seats, users),
        seat_views=[
            seat_view(seat) | {"rating": shown_ratings.get(seat.user_id)} for seat in seats
        ],
    )


def seat_view(seat: Seat) -> Json:
    return {
        "name": seat.name,
        "avatar": seat.user.avatar if seat.user else "joker",
        "member": bool(seat.user and seat.user.is_member),
        "computer": seat.level or None,
        "online": seat.away_since is None and not seat.handed_over,
        "rating_change": seat.rating_change,
    }


def _table_view(table: Table, seats: list[Seat], users: list[int]) -> Json:
    game: Game | None = getattr(table, "game", None)
    watching = table.attendances.aggregate(
        members=Count("connection__user", distinct=True, filter=~Q(connection__user__in=users)),
        visitors=Count("pk", filter=Q(connection__user=None)),
    )
    return {
        "commitment": table.commitment,
        "table": {
            "seats": table.seat_count,
            "limit": table.limit,
            "seconds": table.seconds,
            "access": table.access,
            "rated": game.rated and not game.voided if game else table.rated,
            "pair_limit_reached": bool(game and table.rated and not game.rated),
            "practice": len(users) == 1 and len(seats) == table.seat_count,
            "house_rules": differences(read_rules(table.rules)),
            "host": next((seat.number for seat in seats if seat.user_id == table.host_id), None),
            "rematch": _asking_for_rematch(table, seats),
            "watching": sum(watching.values()),
        },
    }


def _asking_for_rematch(table: Table, seats: list[Seat]) -> list[int]:
    if table.status != Table.Status.OVER:
        return []
    asking = Seat.objects.filter(table__rematch_of=table, table__status=Table.Status.WAITING)
    users = set(asking.values_list("user_id", flat=True))
    return [seat.number for seat in seats if seat.user_id and seat.user_id in users]
