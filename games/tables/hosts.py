"""Who hosts a waiting table. It passes to another player while its host is away or gone."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from broadcast.nudges import Topic, nudge
from games.models import Seat, Table
from games.tables import rematches


def settle(table: Table, seats: Sequence[Seat]) -> None:
    """For a locked, waiting table."""
    people = {seat.user_id: seat for seat in seats if seat.user_id}
    if not (people and table.host_id and table.outlasts_its_host) or table.policy.is_solo:
        return
    last = rematches.last_game(table.gathering_id) if table.is_rematch else None
    if last and last.is_running:
        # So that those who wait cannot start a second game, and split the gathering.
        host_id = last.host_id
    else:
        by_right = (table.gathering.host_id, last and last.host_id, table.host_id, *people)
        seated = [people[user_id] for user_id in by_right if user_id in people]
        # A bot starts no game early, and seats nobody.
        seated = [seat for seat in seated if not seat.is_a_bots] or seated
        long_ago = _long_ago(timezone.now())
        around = [seat for seat in seated if not seat.away_since or seat.away_since > long_ago]
        host_id = (around or seated)[0].user_id
    if host_id != table.host_id:
        nudge(Topic.INVITATIONS, host_id, table.host_id)
        table.host_id = host_id
        table.save(update_fields=["host"])


def due_for_another(now: datetime) -> QuerySet[Table]:
    """The tables at which somebody waits for a host who is not around."""
    people = Seat.objects.filter(table=OuterRef("pk"), user__isnull=False, user__owner=None)
    is_around = Q(away_since=None) | Q(away_since__gt=_long_ago(now))
    return Table.objects.waiting().filter(
        Q(is_rematch=True) | ~Q(access=Table.Access.ANYONE),
        Exists(people.filter(is_around)),
        ~Exists(people.filter(is_around, user=OuterRef("host"))),
        ~Exists(Table.objects.running().filter(gathering=OuterRef("gathering"))),
        host__isnull=False,
    )


def _long_ago(now: datetime) -> datetime:
    return now - timedelta(seconds=settings.CHINCHON_AWAY_SECONDS)
