"""Recording who has a table open. The game starts when all its players have.

Sockets come and go in batches, which share their queries at the tables whose games are running.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import AnyUser, Connection
from accounts.push import outbox
from accounts.refusals import Refusal
from games.announcements import announce_revision
from games.models import Attendance, Seat, Table
from games.models.tables import Socket
from games.tables import seats_here
from games.tables.access import require_a_view
from games.tables.lock import changing, settle
from games.wording import refusals


@dataclass(frozen=True, slots=True)
class Arrival:
    code: str
    user: AnyUser
    connection: Connection
    nonce: str = ""
    is_looking: bool = True

    @property
    def socket(self) -> Socket:
        row = self.connection
        return Socket(row.user_id, row.session_key, row.process_id, self.nonce, self.is_looking)


@transaction.atomic
def arrive(arrivals: Sequence[Arrival]) -> list[Table | Refusal]:
    """Checks each one's access. At a table that is not running, `settle_arrival` must follow."""
    tables = _locked(Table.objects.filter(code__in={each.code for each in arrivals}))
    by_code = {table.code: table for table in tables}
    seats = Seat.objects.by_table(tables)
    answers = [_table_for(each, by_code.get(each.code), seats) for each in arrivals]
    answered = zip(answers, arrivals, strict=True)
    came = [(table, each) for table, each in answered if isinstance(table, Table)]
    before, now = Attendance.objects.by_table(tables), defaultdict[int, list[Socket]](list)
    for table, each in came:
        now[table.pk].append(each.socket)
    Attendance.objects.bulk_create(
        Attendance(
            table=table, connection=each.connection, nonce=each.nonce, looking=each.is_looking
        )
        for table, each in came
    )
    running = [table for table in tables if table.is_running and table.pk in now]
    after = {table.pk: before[table.pk] + now[table.pk] for table in running}
    changed = _settle_running(running, seats, before, after)
    shared = {pk for pk, sockets in after.items() if len(_processes(sockets)) > 1}
    # The other process must learn that its moves now have to be announced.
    changed |= {pk for pk in shared if _processes(before[pk]) != _processes(after[pk])}
    # This process reads its own rooms anyway.
    _revise(changed, announced=changed & shared)
    return answers


def _table_for(
    arrival: Arrival, table: Table | None, seats: dict[int, list[Seat]]
) -> Table | Refusal:
    if table is None:
        return refusals.NotYourTable()
    try:
        require_a_view(arrival.user, table, seats[table.pk])
    except Refusal as refusal:
        return refusal
    return table


def settle_arrival(table_id: int, connection: Connection) -> None:
    with changing(table_id) as table:
        _spare_the_notices(table, connection)


def depart(departures: Sequence[tuple[int, int]]) -> list[None]:
    """Each is the id of a table, and that of a connection."""
    with transaction.atomic():
        tables = _locked(Table.objects.filter(pk__in={table_id for table_id, _ in departures}))
        running = [table for table in tables if table.is_running]
        before = Attendance.objects.by_table(running)
        Attendance.objects.filter(connection__in=[each for _, each in departures]).delete()
        after = Attendance.objects.by_table(running)
        changed = _settle_running(running, Seat.objects.by_table(running), before, after)
        _revise(changed, announced={pk for pk in changed if after[pk]})
    for table in tables:
        if not table.is_running:
            settle(table.pk)
    return [None] * len(departures)


def _locked(tables: QuerySet[Table]) -> list[Table]:
    return list(tables.select_for_update(no_key=True).order_by("pk"))


def _settle_running(
    tables: Sequence[Table],
    seats: dict[int, list[Seat]],
    before: dict[int, list[Socket]],
    after: dict[int, list[Socket]],
) -> set[int]:
    """Gives the tables at which the others see a change: a seat's, or the number of onlookers."""
    changed = seats_here.note([(table, seats[table.pk], after[table.pk]) for table in tables])
    return changed | {
        table.pk
        for table in tables
        if seats_here.onlookers(seats[table.pk], before[table.pk])
        != seats_here.onlookers(seats[table.pk], after[table.pk])
    }


def _processes(sockets: Sequence[Socket]) -> set[object]:
    return {each.process_id for each in sockets}


def _revise(table_ids: Collection[int], announced: Collection[int]) -> None:
    if table_ids:
        Table.objects.filter(pk__in=table_ids).update(revision=F("revision") + 1)
    for table_id in announced:
        announce_revision(table_id)


def look(table_id: int, connection: Connection, *, is_looking: bool) -> None:
    """A socket's page has gone into the background, or come back."""
    attendance = Attendance.objects.filter(connection=connection).exclude(looking=is_looking)
    if attendance.exists():
        with changing(table_id) as table:
            attendance.update(looking=is_looking)
            if is_looking:
                _spare_the_notices(table, connection)


def _spare_the_notices(table: Table, connection: Connection) -> None:
    if connection.user_id and (table.is_waiting or table.paused_at):
        outbox.withdraw(table.code, connection.user_id)
