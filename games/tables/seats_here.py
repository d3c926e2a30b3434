"""Working out from a table's sockets whose seats are away, and how many look on."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.utils import timezone

from games.models import Seat, Table
from games.models.tables import Socket
from games.play import pauses

Changes = dict[str, object]


def note(tables: Iterable[tuple[Table, Sequence[Seat], Sequence[Socket]]]) -> set[int]:
    """For locked tables. Gives those at which a seat has changed."""
    now, alike = timezone.now(), defaultdict[frozenset[tuple[str, object]], list[Seat]](list)
    for table, seats, sockets in tables:
        for seat in seats:
            if changes := _changes(table, seat, sockets, now):
                vars(seat).update(changes)
                alike[frozenset(changes.items())].append(seat)
                if _is_back_from_another_table(table, seat):
                    pauses.hold_again(seat)
    for same, seats in alike.items():
        Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(**dict(same))
    return {seat.table_id for seats in alike.values() for seat in seats}


def _changes(table: Table, seat: Seat, sockets: Sequence[Socket], now: datetime) -> Changes:
    own = [each for each in sockets if seat.user_id and each.user_id == seat.user_id]
    # A page in the background will not do for somebody who waits to be called.
    is_on_call = table.paused_at or (table.is_waiting and seat.on_call_until)
    is_here = seat.user_id is None or any(each.looking or not is_on_call for each in own)
    if is_here == (seat.away_since is None):
        return {}
    changes: Changes = {"away_since": None if is_here else now}
    if is_here and seat.nonce is None:
        changes["nonce"] = own[0].nonce if own and not table.policy.shares_deals else ""
    if is_here and own and not seat.handed_over:
        # A computer that stood in gives the seat back.
        changes["level"] = ""
    return changes


def _is_back_from_another_table(table: Table, seat: Seat) -> bool:
    is_back = seat.user_id and not (seat.away_since or seat.handed_over)
    # A seat on a deal set that was given aside stays aside.
    return bool(is_back and seat.aside and table.is_running and not table.policy.shares_deals)


def onlookers(seats: Sequence[Seat], sockets: Sequence[Socket]) -> int:
    present = {each.user_id or each.session_key for each in sockets}
    return len(present.difference(seat.user_id for seat in seats))
