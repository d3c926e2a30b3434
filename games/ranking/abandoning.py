"""Whoever keeps abandoning public games is warned, then kept from them for a growing time."""

from datetime import timedelta

from django.utils import timezone

from accounts import sanctions
from accounts.models import Sanction
from games.engine.state import Exit
from games.models import Game, Table

GAMES_REMEMBERED = 10
WARNED_AT = 2
MEMORY = timedelta(days=30)
BARS = (timedelta(minutes=10), timedelta(hours=1), timedelta(hours=6), timedelta(days=2))


def judge(game: Game) -> None:
    now = timezone.now()
    for seat in game.table.seats.all() if game.table.is_public else ():
        if not (seat.exit == Exit.FORFEITED and seat.user and seat.started_at):
            continue
        public = seat.user.seats.filter(
            table__access=Table.Access.ANYONE, started_at__range=(now - MEMORY, seat.started_at)
        )
        exits = list(
            public.order_by("-started_at").values_list("exit", flat=True)[:GAMES_REMEMBERED]
        )
        if exits.count(Exit.FORFEITED) == WARNED_AT:
            sanctions.impose(seat.user, Sanction.Kind.ABANDON_WARNING)
        elif exits.count(Exit.FORFEITED) > WARNED_AT:
            earlier = seat.user.sanctions.filter(kind=Sanction.Kind.BAR, given_at__gt=now - MEMORY)
            length = BARS[min(earlier.filter(lifted=False).count(), len(BARS) - 1)]
            sanctions.impose(seat.user, Sanction.Kind.BAR, until=now + length)
