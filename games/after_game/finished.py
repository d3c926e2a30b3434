"""Loading a finished game. Nothing here works for one that is still being played."""

from django.http import Http404

from games.engine.moves import Move
from games.engine.records import write_record
from games.engine.state import Setup
from games.engine.storing import Json
from games.models import Table
from games.play.positions import setup_of
from games.play.results import MOST_FAILURES
from games.wording import refusals


def log_of(table: Table) -> tuple[Setup, list[Move]]:
    if table.status != Table.Status.OVER:
        raise refusals.NotOver
    if table.game.failures >= MOST_FAILURES:
        raise Http404
    return setup_of(table), [entry.move for entry in table.game.moves.order_by("seq")]


def record_of(table: Table) -> Json:
    """Without the secret, while others can still play the same deals."""
    seats = list(table.seats.select_related("user__owner"))
    record = write_record(*log_of(table), [seat.name for seat in seats])
    owners = [seat.owner_name for seat in seats]
    record |= {"bot_owners": owners} if any(owners) else {}
    return record | {"secret": None} if table.is_sealed else record
