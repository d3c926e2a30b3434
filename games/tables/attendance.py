"""Recording who has a table open. The game starts when all its players have."""

from accounts.models import Connection
from accounts.push import outbox
from games.models import Attendance, Table
from games.tables.lock import changing


def arrive(table_id: int, connection: Connection, nonce: str) -> None:
    with changing(table_id) as table:
        Attendance.objects.create(table=table, connection=connection, nonce=nonce)
        _spare_the_notices(table, connection)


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


def depart(table_id: int, connection_id: int) -> None:
    with changing(table_id):
        Attendance.objects.filter(connection_id=connection_id).delete()
