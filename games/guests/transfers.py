"""Moving a guest's seats, and what hangs on them, to the person that they turn out to be."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import User
from broadcast.nudges import Topic, nudge
from games.announcements import revise, revise_gatherings
from games.models import Admission, ChatLine, Seat, Table
from games.play import pauses
from games.ranking import rebuilding
from games.tables import deal_sets, rematches, seating
from games.tables.lock import changing


@dataclass(frozen=True)
class Transfer:
    guest: User
    heir: User
    gatherings: list[int] | None = None
    """Those that a claim's confirmer vouches for. None after a login, which proves everything."""

    @property
    def is_whole(self) -> bool:
        return self.gatherings is None

    def within(self, path: str) -> Q:
        """Selects the rows that move. `path` leads from a row to its gathering."""
        return Q() if self.gatherings is None else Q(**{f"{path}__in": self.gatherings})


def move_seats(seats: QuerySet[Seat], transfer: Transfer) -> None:
    """A game that both sat in stays the guest's, and so does a second attempt at the same deals."""
    guest, heir = transfer.guest, transfer.heir
    own = Table.objects.filter(seats__in=seats.filter(transfer.within("table__gathering")))
    repeated = Q(pk__in=deal_sets.played_by_both(guest, heir))
    for table in own.live().filter(
        repeated | Q(status="waiting", pk__in=heir.seats.values("table"))
    ):
        seating.leave_table(table, guest)
    ids = list(own.exclude(repeated).exclude(seats__user=heir).values_list("pk", flat=True))
    _make_room(guest, heir, ids)
    revise_gatherings(rematches.last_gatherings_of([guest.pk]))
    for table in seating.unfinished_tables(guest).filter(pk__in=ids):
        revise(table.pk)
    guest.seats.filter(table__in=ids).update(user=heir)
    nudge(Topic.SEATS, guest.pk, heir.pk)
    if Table.objects.filter(pk__in=ids, status=Table.Status.OVER).exists():
        rebuilding.recount_soon(guest, heir)


def _make_room(guest: User, heir: User, table_ids: list[int]) -> None:
    """Nobody holds two seats, so the one that matters less gives way. No game is lost by that."""
    guests, heirs = seating.active_table(guest), seating.active_table(heir)
    if not (guests and heirs and guests.pk in table_ids):
        return
    user, lesser = min((heir, heirs), (guest, guests), key=lambda each: _weight(each[1]))
    with changing(lesser.pk) as table:
        seat = table.seats.get(user=user)
        if table.has_game and table.policy.may_pause:
            pauses.pause(table, seat.number)
        elif table.has_game or table.policy.is_assigned:
            table.seats.filter(pk=seat.pk).update(aside=True)
        else:
            seating.free_seat(table, seat)


def _weight(table: Table) -> tuple[bool, bool, bool]:
    cannot_wait = table.policy.is_assigned or (table.has_game and not table.policy.may_pause)
    return not table.policy.is_solo, cannot_wait, table.has_game


def move_hosted(tables: QuerySet[Table], transfer: Transfer) -> None:
    _moving(tables, transfer, "pk", "gathering").update(host=transfer.heir)


def move_lines(lines: QuerySet[ChatLine], transfer: Transfer) -> None:
    _moving(lines, transfer, "table", "table__gathering").update(user=transfer.heir)


def _moving(rows: QuerySet[Any], transfer: Transfer, table: str, gathering: str) -> QuerySet[Any]:
    """After the seats have moved: all but the rows of a game that stayed the guest's."""
    stayed = Q(**{f"{table}__in": transfer.guest.seats.values("table")})
    return rows.filter(transfer.within(gathering)).exclude(stayed)


def move_admissions(admissions: QuerySet[Admission], transfer: Transfer) -> None:
    """A removal holds under either name."""
    moving = admissions.filter(transfer.within("gathering"))
    heirs = transfer.heir.admissions
    moving.filter(gathering__in=heirs.filter(removed=True).values("gathering")).delete()
    heirs.filter(gathering__in=moving.values("gathering")).delete()
    moving.update(user=transfer.heir)
