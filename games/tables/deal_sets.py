"""Opening tables on a deal set. Who may see their cards is decided in `access`."""

from collections.abc import Sequence
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import presence
from accounts.models import User
from games.announcements import revise
from games.bots.levels import Level
from games.models import DealSet, Gathering, Table
from games.models.kinds import Kind, kinds_that
from games.play import log
from games.play.results import nudge_players
from games.wording import refusals


def lock_players(players: Sequence[User]) -> None:
    """Held by whoever gives these players a seat on a deal set, until the transaction ends."""
    rows = User.objects.filter(pk__in=[each.pk for each in players]).order_by("pk")
    list(rows.select_for_update(no_key=True).values_list("pk"))


@transaction.atomic
def begin_game(
    deal_set: DealSet, players: Sequence[User | Level], *, aside: bool = False, **options: Any
) -> Table:
    """Seats people and computers in this order at a private table, and deals at once.

    While the set is sealed, each person plays it once. With `aside`, the seats leave their
    players free for another table.
    """
    if presence.is_site_full():
        raise refusals.NoRoomForDeals
    people = [each for each in players if isinstance(each, User)]
    lock_players(people)
    now = timezone.now()
    counts = deal_set.was_sealed_at(now)
    if counts and deal_set.tables.filter(seats__user__in=people).exists():
        raise refusals.DealsPlayed
    table = Table.objects.create(
        kind=Kind.CHALLENGE if counts else Kind.PAST_DEALS,
        gathering=Gathering.objects.create(),
        host=people[0],
        seat_count=len(players),
        deal_set=deal_set,
        secret=deal_set.secret,
        result_awaited=counts,
        access=Table.Access.INVITED,
        watchable=False,
        status=Table.Status.PLAYING,
        created_at=now,
        **options,
    )
    try:
        for number, player in enumerate(players):
            who: dict[str, Any] = {"user": player}
            if not isinstance(player, User):
                who = {"level": player, "away_since": None}
            table.seats.create(number=number, nonce="", aside=aside, **who)
    except IntegrityError:
        raise refusals.SeatedElsewhere from None
    log.begin(table)
    nudge_players(table.pk)
    return table


def reveal(deal_set: DealSet) -> None:
    """For a set that had no fixed end, once its last game is over."""
    DealSet.objects.filter(pk=deal_set.pk, revealed_at=None).update(revealed_at=timezone.now())
    for table_id in set(deal_set.tables.exclude(attendances=None).values_list("pk", flat=True)):
        revise(table_id)


def unread_results() -> QuerySet[Table]:
    """Ended tables that their competition has not read yet. That clears `result_awaited`."""
    ended = [Table.Status.OVER, Table.Status.CANCELLED]
    return Table.objects.filter(result_awaited=True, status__in=ended)


def played_by_both(one: User, other: User) -> list[int]:
    """The tables at which `one` played for a result on deals that `other` has played too."""
    contests = Table.objects.filter(seats__user=one, kind__in=kinds_that("is_contest"))
    shared = contests.filter(deal_set__in=other.seats.values("table__deal_set"))
    return list(shared.values_list("pk", flat=True))
