"""What competitions do by themselves. It runs every second, and may be late, doubled or lost."""

from collections.abc import Callable
from datetime import datetime

from django.utils import timezone

from accounts import failures
from competitions.challenges import making, results
from competitions.tournaments import advancing, seasons
from games.models.kinds import Kind
from games.tables.deal_sets import unread_results

READERS: dict[str, Callable[[int], None]] = {
    Kind.CHALLENGE: results.read,
    Kind.TOURNAMENT: advancing.read,
    Kind.DUPLICATE: advancing.read,
}
READ_A_SWEEP = 50


def sweep() -> None:
    steps = (
        advancing.advance_due,
        read_finished_games,
        seasons.open_next_weeks,
        making.make_todays,
    )
    failures.run_steps(steps, timezone.now())


def read_finished_games(now: datetime | None = None) -> None:
    """The latest first, so that the games stopped at a day's end hold up nobody's result."""
    unread = unread_results().order_by("-pk").values_list("pk", flat=True)
    failures.for_each(read_result, unread, most=READ_A_SWEEP)


def read_result(table_id: int) -> None:
    """Its reader clears `result_awaited`, in the transaction that records the result."""
    for kind in unread_results().filter(pk=table_id).values_list("kind", flat=True):
        READERS[kind](table_id)
