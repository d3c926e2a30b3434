"""Sitting down at a club's waiting table, or opening one."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts import relations
from accounts.guest_names import NameTaken
from accounts.models import User
from accounts.push.outbox import Kind
from competitions.clubs.lock import changing_club
from competitions.clubs.refusals import NotAMember
from competitions.clubs.standings import tables_of
from competitions.models import Club, ClubSeries
from games.engine.rules import SEAT_COUNTS
from games.engine.storing import Json
from games.models import Seat, Table
from games.tables import notices, seating
from games.wording import refusals
from lobby import links

_NOT_FOR_THEM = (refusals.TableFull, refusals.NotYourTable, refusals.MembersOnly, NameTaken)


def own_table(club: Club, user: User) -> Table | None:
    table = seating.active_table(user)
    return table if table and club.series.filter(first_table=table.series_id).exists() else None


def sit_down(club: Club, user: User, *, leave_other: bool, options: Json | None = None) -> Table:
    """With `options`, opens a table with those even if another waits."""
    # Under the lock, so that of two who come together the second finds the first one's table.
    with changing_club(club.pk) as club:
        if not club.members.filter(user=user).exists():
            raise NotAMember
        if options is None:
            if own := own_table(club, user):
                return own
            for table in tables_of(club).filter(status=Table.Status.WAITING).order_by("pk"):
                with suppress(*_NOT_FOR_THEM):
                    return _join(table, user, leave_other)
        return _open(club, user, leave_other, options or club.table_options)


def _join(table: Table, user: User, leave_other: bool) -> Table:
    with seating.moving_to(table, user) as table:
        if not table.is_waiting:
            raise refusals.TableFull
        if table.rematch_of_id and not user.seats.filter(table=table.rematch_of_id).exists():
            # Its seats are those of the last game's players, so a newcomer needs one more.
            if table.rated or table.seat_count == max(SEAT_COUNTS):
                raise refusals.TableFull
            table.seat_count += 1
            table.save(update_fields=["seat_count"])
        links.admit(table, user, leave_other=leave_other)
        # Only the host can start, so one who has gone must not keep the whole club waiting.
        long_ago = timezone.now() - timedelta(seconds=settings.CHINCHON_AWAY_SECONDS)
        if table.seats.filter(user=table.host_id, away_since__lte=long_ago).exists():
            table.host = user
            table.save(update_fields=["host"])
    return table


def _open(club: Club, host: User, leave_other: bool, options: Json) -> Table:
    private: Json = options | {"access": Table.Access.INVITED, "rated": False}
    table = seating.open_table(host, leave_other=leave_other, **private)
    ClubSeries.objects.create(club=club, first_table=table)
    if table.seats.count() < table.seat_count:
        others = _free_to_come(club, host)
        text = format_lazy(
            _("{name} has opened a table in {club}."), name=host.name, club=club.name
        )
        notices.tell(others, table, Kind.CLUB_TABLE, "", text, club.get_absolute_url())
    return table


def _free_to_come(club: Club, host: User) -> set[int]:
    members = set(club.members.values_list("user", flat=True))
    seated = Seat.objects.held().filter(table__in=tables_of(club)).values_list("user", flat=True)
    return members.difference(seated, *relations.blocks_of([host.pk]))
