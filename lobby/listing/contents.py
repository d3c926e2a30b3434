"""What the lobby lists."""

from collections.abc import Collection
from datetime import timedelta
from itertools import product
from typing import Any

from django.conf import settings
from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Connection, User
from games.models import Rating, Seat, Table
from games.tables import bot_seats, invitees
from lobby.listing.audience import Audience, Offer, Row

MOST_TABLES = 100
MOST_GAMES = 20
MOST_PLAYERS = 40
# The listing is read again at least this often.
CATCH_UP_SECONDS = 5


def listing(viewer_ids: Collection[int | None] = (None,)) -> dict[str, Any]:
    """Holds each row that any of the viewers gets; `rows_of` says who gets which."""
    tables, games = open_tables(), _games_in_progress()
    audience = Audience(tables + games, [each for each in viewer_ids if each])
    rows_of = {each: audience.rows_for(each) for each in viewer_ids}
    wanted = frozenset[Row]().union(*rows_of.values())

    def with_offers(listed: list[Table]) -> list[tuple[Table, Offer]]:
        return [
            (table, offer) for table, offer in product(listed, Offer) if (table.pk, offer) in wanted
        ]

    online = User.objects.members().filter(pk__in=Connection.objects.values("user"))
    people_first = online.order_by(F("owner").asc(nulls_first=True), "-last_login")
    return {
        "tables": tables,
        "games": games,
        "table_rows": _table_rows(with_offers(tables)),
        "game_rows": with_offers(games),
        "rows_of": rows_of,
        "online": list(people_first.select_related("owner")[:MOST_PLAYERS]),
        "online_count": online.count(),
    }


def _table_rows(offered: list[tuple[Table, Offer]]) -> list[tuple[Table, Offer, str, str]]:
    """Each with its host's rating, and a key that changes with all that the row shows."""
    stored = Rating.objects.filter(user__in={table.host_id for table, _ in offered})
    ratings = {(each.user_id, each.kind): str(each) for each in stored}
    rows = []
    for table, offer in offered:
        rating, host = ratings.get((table.host_id or 0, table.rating_kind), ""), table.host
        shown = (
            table.code,
            table.revision,
            offer,
            rating,
            host and (host.username, host.marked_name, host.avatar),
        )
        rows.append((table, offer, rating, repr(shown)))
    return rows


def open_tables() -> list[Table]:
    holds = invitees.holds().filter(gathering=OuterRef("gathering"))
    patience = timedelta(seconds=settings.CHINCHON_AWAY_SECONDS - CATCH_UP_SECONDS - 1)
    host_is_gone = Seat.objects.filter(
        table=OuterRef("pk"), user=OuterRef("host"), away_since__lte=timezone.now() - patience
    )
    tables = (
        Table.objects.filter(status=Table.Status.WAITING, is_rematch=False)
        .exclude(access=Table.Access.INVITED)
        .filter(Exists(holds) | ~Exists(host_is_gone))
        .annotate(taken=_count(Seat.objects.filter(table=OuterRef("pk")), "table"))
        .annotate(held=_count(holds, "gathering"))
        .filter(Q(seat_count__gt=F("taken") + F("held")))
        .annotate(may_have_a_bot=bot_seats.may_have_a_bot())
        .select_related("host__owner")
    )
    people_first = F("host__owner").asc(nulls_first=True)
    return list(tables.order_by(people_first, "created_at")[:MOST_TABLES])


def _games_in_progress() -> list[Table]:
    playing = Table.objects.filter(
        status=Table.Status.PLAYING, access=Table.Access.ANYONE, paused_at=None
    )
    seats = Prefetch("seats", Seat.objects.select_related("user__owner"))
    return list(
        playing.prefetch_related(seats).order_by(bot_seats.has_a_bot(), "-created_at")[:MOST_GAMES]
    )


def _count(rows: QuerySet[Any], by: str) -> Coalesce:
    return Coalesce(Subquery(rows.order_by().values(by).annotate(n=Count("pk")).values("n")), 0)
