"""Whether a rematch can be had, where its players are, and how they sit at it."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import combinations

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts import relations
from games.models import Seat, Table

OFFERED_FOR = timedelta(minutes=10)
"""After the game's end. While two of its players still have the table open, the offer stands."""


class Where(StrEnum):
    REMATCH = "rematch"
    HERE = "here"
    LEFT = "left"
    ELSEWHERE = "elsewhere"
    GONE = "gone"
    """Deleted or banned."""


@dataclass(frozen=True)
class Prospects:
    """Of the rematch of a finished game."""

    rematch: Table | None
    players: dict[Seat, Where]
    is_allowed: bool
    until: datetime | None

    @property
    def is_offered(self) -> bool:
        may_come = (Where.REMATCH, Where.HERE, Where.LEFT)
        coming = sum(where in may_come for where in self.players.values())
        return self.is_allowed and coming >= min(2, len(self.players))


def prospects_of(finished: Table, seats: Sequence[Seat]) -> Prospects:
    rematch = finished.rematches.exclude(status=Table.Status.CANCELLED).first()
    players = _whereabouts(finished, seats, rematch)
    users = [seat.user_id for seat in players]
    is_allowed = relations.blocks_of(users).isdisjoint(map(frozenset, combinations(users, 2)))
    is_allowed &= finished.policy.has_rematch
    until = None
    if rematch:
        is_allowed &= rematch.is_waiting and rematch.seats.count() < rematch.seat_count
    elif len(players) > 1 and list(players.values()).count(Where.HERE) < 2:
        until = (finished.game.finished_at or timezone.now()) + OFFERED_FOR
        is_allowed &= until > timezone.now()
    return Prospects(rematch, players, is_allowed, until)


def _whereabouts(
    finished: Table, seats: Sequence[Seat], rematch: Table | None
) -> dict[Seat, Where]:
    people = {seat: seat.user for seat in seats if seat.user}
    taken = Seat.objects.held().filter(user__in=people.values())
    sits_at = dict(taken.values_list("user_id", "table_id"))
    here = set(finished.attendances.values_list("connection__user_id", flat=True))

    def where(user_id: int) -> Where:
        if user_id in sits_at:
            return Where.REMATCH if rematch and sits_at[user_id] == rematch.pk else Where.ELSEWHERE
        return Where.HERE if user_id in here else Where.LEFT

    return {
        seat: where(user.pk) if user.is_active and not user.is_banned else Where.GONE
        for seat, user in people.items()
    }


def last_series_of(user_ids: Collection[int]) -> set[int]:
    """Where somebody may be waiting for a rematch with one of these users."""
    games = Seat.objects.filter(table__status=Table.Status.OVER, started_at__isnull=False)
    latest_first = games.select_related("table").order_by("-started_at")
    last = (latest_first.filter(user=user_id).first() for user_id in user_ids)
    return {seat.table.series_id for seat in last if seat}


def series_of(first_tables: Iterable[object]) -> QuerySet[Table]:
    """These tables, given by their ids, and all their rematches."""
    return Table.objects.filter(Q(pk__in=first_tables) | Q(first_table__in=first_tables))


def seat_as_before(rematch: Table) -> None:
    """The same host and the same order, whoever asked first. The caller holds the table's lock."""
    earlier = list(Seat.objects.filter(table=rematch.rematch_of_id).select_related("table"))
    seats = list(rematch.seats.all())
    if any(seat.user_id == earlier[0].table.host_id for seat in seats):
        rematch.host_id = earlier[0].table.host_id
        rematch.save(update_fields=["host"])
    ordered = []
    for old in earlier:
        if same := next((seat for seat in seats if seat.user_id == old.user_id), None):
            seats.remove(same)
            ordered.append(same)
    ordered = sorted(ordered + seats, key=lambda seat: seat.user_id != rematch.host_id)
    # Out of the way first: no two seats may have one number, even for a moment.
    rematch.seats.update(number=F("number") + rematch.seat_count)
    for number, seat in enumerate(ordered):
        rematch.seats.filter(pk=seat.pk).update(number=number)


def series_wins(table: Table, seats: Sequence[Seat]) -> list[int | None]:
    """By seat, the games won since the first of these rematches, up to this one."""
    if not table.first_table_id:
        return [None] * len(seats)
    series = series_of([table.series_id])
    winners = Seat.objects.filter(
        table__in=list(series.filter(pk__lte=table.pk).values_list("pk", flat=True)),
        table__game__winner=F("number"),
    )
    wins = Counter(seat.user_id or seat.name for seat in winners)
    return [wins[seat.user_id or seat.name] for seat in seats]
