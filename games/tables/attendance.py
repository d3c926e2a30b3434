"""Recording who has a table open. The game starts when all its players have."""

from accounts.models import Connection
from games.models import Attendance
from games.tables.lock import changing


def arrive(table_id: int, connection: Connection, nonce: str) -> None:
    with changing(table_id) as table:
        Attendance.objects.create(table=table, connection=connection, nonce=nonce)


def depart(table_id: int, connection_id: int) -> None:
    with changing(table_id):
        Attendance.objects.filter(connection_id=connection_id).delete()
