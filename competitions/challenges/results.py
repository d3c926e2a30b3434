"""Copying results from finished games into entries."""

from collections.abc import Sequence

from django.db import transaction

from broadcast.nudges import Topic, nudge, nudge_followers
from competitions.challenges import counting
from competitions.models import Entry
from competitions.models.challenges import PLAYED_OUT
from games.models import Seat, Table
from games.tables.deal_sets import unread_results

PLAYER, EXPERT = 0, 1
"""Their seats."""

# Further apart than any two margins.
_STEP = 10_000
_MERIT_OF = {Entry.Outcome.CHINCHON: _STEP, Entry.Outcome.LOST_TO_CHINCHON: -_STEP}
_LAST = -2 * _STEP


def merit(outcome: Entry.Outcome, margin: int) -> int:
    """The higher, the better. All who did not play to the end share the last place."""
    return _MERIT_OF.get(outcome, 0) + margin if outcome in PLAYED_OUT else _LAST


@transaction.atomic
def read(table_id: int) -> None:
    if not unread_results().filter(pk=table_id).update(result_awaited=False):
        return
    for entry in counting.locked(Entry.objects.filter(table=table_id)):
        table = Table.objects.select_related("game", "deal_set").get(pk=table_id)
        _copy_result(table, entry)
        entry.save()
        counting.list_if_due(entry)
        tell_of(entry)


def tell_of(entry: Entry) -> None:
    nudge(Topic.CHALLENGES, entry.user_id)
    nudge_followers("challenge", entry.challenge.topic_key)


def margin_at(seats: Sequence[Seat]) -> int:
    return seats[EXPERT].total - seats[PLAYER].total


def _copy_result(table: Table, entry: Entry) -> None:
    game, seats = table.game, list(table.seats.all())
    rounds = [each.result for each in game.rounds.order_by("number")]
    is_late = table.ends_at and game.finished_at and game.finished_at >= table.ends_at
    if game.winner is None or is_late:
        outcome = Entry.Outcome.UNFINISHED
    elif seats[PLAYER].exit:
        outcome = Entry.Outcome.RESIGNED
    elif rounds and rounds[-1]["chinchon"]:
        has_won = game.winner == PLAYER
        outcome = Entry.Outcome.CHINCHON if has_won else Entry.Outcome.LOST_TO_CHINCHON
    else:
        outcome = Entry.Outcome.PLAYED
    entry.outcome, entry.margin = outcome, margin_at(seats)
    entry.merit = merit(outcome, entry.margin)
    entry.round_margins = [
        each["players"][EXPERT]["points"] - each["players"][PLAYER]["points"] for each in rounds
    ]
