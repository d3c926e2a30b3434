"""Counting each finished game exactly once, one at a time, in a stored order."""

from functools import partial

from django.db import transaction
from django.db.models import Max, QuerySet

from accounts import long_work
from broadcast.nudges import Topic, nudge
from games.announcements import revise
from games.models import (
    BoardRequest,
    Game,
)
from games.ranking import abandoning, boards, ledger, rebuilding


def waiting() -> QuerySet[Game]:
    return Game.objects.filter(finished_at__isnull=False, tally_number=None)


def has_work() -> bool:
    return waiting().exists() or BoardRequest.objects.exists() or rebuilding.is_due()


def count_waiting() -> None:
    if rebuilding.is_due():
        rebuilding.meet_requests()
    boards.refresh_requested()
    while waiting().exists():
        with long_work.piece():
            if not _count_a_batch():
                break


@transaction.atomic
def _count_a_batch() -> list[Game]:
    # A game is marked as counted in the transaction that counts it, so a crash does neither.
    boards.take_lock()
    if rebuilding.is_due():
        return []
    games = list(ledger.whole(waiting().order_by("finished_at", "pk"))[: ledger.BATCH])
    if games:
        last = Game.objects.aggregate(last=Max("tally_number"))["last"] or 0
        for number, game in enumerate(games, start=last + 1):
            game.tally_number = number
        Game.objects.bulk_update(games, ["tally_number"])
        ledger.count(games)
        for game in games:
            abandoning.judge(game)
            if not game.table.policy.is_assigned:
                nudge(Topic.PROGRESS, *(seat.user_id for seat in game.table.seats.all()))
            # Only after the commit, since these locks would be taken in no fixed order.
            transaction.on_commit(partial(revise, game.pk))
    return games
