"""Who may see a table, and who may sit at it."""

from collections.abc import Iterable

from django.http import Http404

from accounts.models import AnyUser
from games import refusals
from games.models import Seat, Table


def seat_of(user: AnyUser, seats: Iterable[Seat]) -> Seat | None:
    return next((seat for seat in seats if user.pk and seat.user_id == user.pk), None)


def may_join(user: AnyUser, table: Table) -> bool:
    """Whether the table is meant for this user, full or not."""
    if table.rematch_of_id:
        return Seat.objects.filter(table_id=table.rematch_of_id, user_id=user.pk or 0).exists()
    return True


def access_table(user: AnyUser, code: str) -> Table:
    """The only way to load a table for a user."""
    table = Table.objects.select_related("host").filter(code=code.lower()).first()
    if table is None:
        raise Http404
    if not seat_of(user, table.seats.all()):
        if not may_join(user, table):
            raise refusals.NotYourTable
        if table.has_game:
            raise refusals.TableFull
    if table.status == Table.Status.CANCELLED:
        raise refusals.TableClosed
    return table
