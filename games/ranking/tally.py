"""Counting each finished game exactly once, one at a time, in a stored order."""

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from games.announcements import revise
from games.models import (
    BoardCount,
    BoardEntry,
    BoardRequest,
    Game,
    HeadToHead,
    Rating,
    RebuildRequest,
    Seat,
    Statistics,
)
from games.ranking import abandoning, boards, ledger

BATCH = 200


def waiting() -> QuerySet[Game]:
    return Game.objects.filter(finished_at__isnull=False, tally_number=None)


def has_work() -> bool:
    return waiting().exists() or BoardRequest.objects.exists()


def count_waiting() -> None:
    boards.refresh_requested()
    while games := _count_a_batch():
        for game in games:
            revise(game.pk)


@transaction.atomic
def _count_a_batch() -> list[Game]:
    # A game is marked as counted in the transaction that counts it, so a crash does neither.
    boards.take_lock()
    games = list(_whole(waiting().order_by("finished_at", "pk"))[:BATCH])
    if games:
        last = Game.objects.aggregate(last=Max("tally_number"))["last"] or 0
        for number, game in enumerate(games, start=last + 1):
            game.tally_number = number
        Game.objects.bulk_update(games, ["tally_number"])
        ledger.count(games)
        for game in games:
            abandoning.judge(game)
    return games


def void(games: QuerySet[Game]) -> int:
    """Takes the games' ratings back. Later games built on them, so everything is counted again."""
    with transaction.atomic():
        voided = games.filter(rated=True, voided=False).update(voided=True)
        if voided:
            RebuildRequest.objects.create()
    return voided


def is_rebuild_due() -> bool:
    return RebuildRequest.objects.exists()


@transaction.atomic
def rebuild() -> int:
    """Counts every game again. Readers see the old figures until the new ones are whole."""
    boards.take_lock()
    for model in (RebuildRequest, BoardCount, BoardEntry, HeadToHead, Rating, Statistics):
        model.objects.all().delete()
    Seat.objects.filter(table__game__voided=True).update(rating=None, rating_change=None)
    return _count_again(Game.objects.all())


@transaction.atomic
def recount(user_id: int) -> None:
    """For a user who has gained or lost seats in unrated games that are counted already."""
    boards.take_lock()
    Statistics.objects.filter(user=user_id).update(counts={})
    HeadToHead.objects.filter(Q(user=user_id) | Q(opponent=user_id)).delete()
    _count_again(Game.objects.filter(table__seats__user=user_id), user_id)


def _count_again(among: QuerySet[Game], only_for: int | None = None) -> int:
    counted, last = 0, 0
    in_order = _whole(among.order_by("tally_number"))
    while games := list(in_order.filter(tally_number__gt=last)[:BATCH]):
        ledger.count(games, only_for)
        counted, last = counted + len(games), games[-1].tally_number or 0
    return counted


def _whole(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.select_related("table").prefetch_related("table__seats", "rounds")
