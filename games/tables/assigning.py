"""Tables without a host, whose seats a competition gives out."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet

from accounts.presence import DEAD_AFTER
from broadcast.nudges import Topic, call_to, nudge, nudge_followers
from games.bots.levels import Level
from games.engine.moves import By, Kind, Move
from games.models import Gathering, Seat, SweepMark, Table
from games.models.kinds import kinds_that
from games.play import log, pauses
from games.play.results import nudge_players
from games.tables import seating
from games.tables.lock import changing
from games.wording import refusals

SUBSTITUTE_LEVEL = Level.EXPERT
"""It fills an empty seat, since shared deals depend on the number of seats. It uses no chance."""


def open_tables(companies: Sequence[Sequence[int | None]], **options: Any) -> list[Table]:
    """Opens a table for each company, and calls its players there.

    A company is its users by seat, with None for a computer. Their practice games are paused and
    their waiting rooms left. The seat of somebody who plays with people stays aside.
    """
    gatherings = Gathering.objects.bulk_create(Gathering() for _ in companies)
    tables = Table.objects.bulk_create(
        Table(gathering=gathering, result_awaited=True, seat_count=len(users), **options)
        for gathering, users in zip(gatherings, companies, strict=True)
    )
    Seat.objects.bulk_create(
        Seat(table=table, number=number, user_id=user, aside=True)
        if user
        else Seat(table=table, number=number, level=SUBSTITUTE_LEVEL, nonce="", away_since=None)
        for table, users in zip(tables, companies, strict=True)
        for number, user in enumerate(users)
    )
    _call(
        {
            user: table
            for table, users in zip(tables, companies, strict=True)
            for user in users
            if user
        }
    )
    return tables


def _call(table_of: dict[int, Table]) -> None:
    people = list(table_of)
    pauses.pause_practice(people)
    waiting_elsewhere = _set_waiting_seats_aside(people)
    busy = set(Seat.objects.held().filter(user__in=people).values_list("user", flat=True))
    free = Seat.objects.filter(table__in=set(table_of.values()), user__in=table_of.keys() - busy)
    try:
        with transaction.atomic():
            free.update(aside=False)
    except IntegrityError:
        # One of them has just sat down elsewhere.
        for seat in free:
            pauses.hold_again(seat)
    for user_id, table in table_of.items():
        if user_id in busy:
            nudge(Topic.SEATS, user_id)
        else:
            call_to(user_id, table.get_absolute_url())
            nudge_followers("player", user_id)
    # After the call, which must reach a page before its socket is closed; and after the commit,
    # since these locks would be taken in no fixed order.
    transaction.on_commit(lambda: _give_up(waiting_elsewhere))


def _set_waiting_seats_aside(user_ids: Sequence[int]) -> list[Seat]:
    held = Seat.objects.held().filter(user__in=user_ids, table__status=Table.Status.WAITING)
    seats = held.exclude(table__kind__in=kinds_that("is_assigned"))
    if found := list(seats):
        seats.update(aside=True)
    return found


def _give_up(seats: Sequence[Seat]) -> None:
    for seat in seats:
        assert seat.user
        with suppress(refusals.AlreadyStarted):
            seating.leave_table(seat.table, seat.user, may_resign=False)


def done_waiting(tables: QuerySet[Table], now: datetime) -> list[int]:
    """The waiting tables whose time to come is over, or whose missing players have all left."""
    # After an outage the clocks' sweep first gives everybody their whole time again.
    are_clocks_running = SweepMark.objects.filter(swept_at__gte=now - DEAD_AFTER).exists()
    missing = Seat.objects.filter(
        Q(away_since__isnull=False) | Q(active=False), table__in=tables, table__status="waiting"
    )
    late, awaited, seen = set(), set(), set()
    facts = missing.values_list("table", "active", "away_since", "table__minutes_to_come")
    for table_id, is_active, away_since, minutes in facts:
        seen.add(table_id)
        if is_active and away_since:
            awaited.add(table_id)
            if are_clocks_running and away_since + timedelta(minutes=minutes or 0) <= now:
                late.add(table_id)
    return sorted(late | (seen - awaited))


def start_with_those_who_came(table_id: int) -> dict[int, int | None] | None:
    """Gives the new number of each who came, by their old seat; None for one who is left alone.

    With fewer than two the table is cancelled. None if the game has begun meanwhile.
    """
    with changing(table_id) as table:
        if not table.is_waiting:
            return None
        nudge_players(table_id)
        people = table.seats.filter(user__isnull=False)
        came = list(people.filter(active=True, nonce__isnull=False))
        if len(came) < min(2, people.count()) or not came:
            seating.cancel(table)
            return dict.fromkeys(seat.number for seat in came)
        absent = people.exclude(pk__in=[seat.pk for seat in came])
        numbers = {seat.number: seat.number for seat in came}
        if table.policy.shares_deals:
            absent.update(user=None, level=SUBSTITUTE_LEVEL, active=True, nonce="", away_since=None)
        else:
            absent.delete()
            numbers = {seat.number: number for number, seat in enumerate(came)}
            for old, new in numbers.items():
                table.seats.filter(number=old).update(number=new)
            table.seat_count = len(came)
        table.status = Table.Status.PLAYING
        table.save(update_fields=["seat_count", "status"])
        log.begin(table)
        return dict(numbers)


def stop(table_id: int) -> None:
    """Ends it without a winner, begun or not."""
    with changing(table_id) as table:
        if table.is_waiting:
            seating.cancel(table)
        elif table.status == Table.Status.PLAYING:
            abort = [Move(Kind.ABORT, by=By.SERVER)]
            log.leave_or_give_up(table_id, lambda now: abort if now.state.phase != "over" else [])
