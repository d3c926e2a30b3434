"""Counting games again: all of them after one is voided, or those of a player who gained seats.

The figures are worked out in memory, and what differs is stored in small pieces. No new game is
counted until the request is met, so a rebuild that dies halfway is simply made again.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts import long_work
from accounts.models import User
from games.models import (
    BoardCount,
    BoardEntry,
    Game,
    HeadToHead,
    Rating,
    RebuildRequest,
    Seat,
    Statistics,
)
from games.ranking import boards, ledger

# A worker that has not renewed its claim for this long has died.
CLAIM_TIMEOUT = timedelta(minutes=1)
PLAYERS_A_PIECE = 25

Values = tuple[Any, ...]


class _Overtaken(Exception):
    """Another worker has taken the requests over."""


def void(games: QuerySet[Game]) -> int:
    """Takes the games' ratings back. Later games built on them, so everything is counted again."""
    with transaction.atomic():
        # An unrated game may count for its bots.
        counted = games.filter(Q(rated=True) | Q(table__seats__user__owner__isnull=False))
        voided = counted.filter(voided=False).update(voided=True)
        if voided:
            RebuildRequest.objects.create()
    return voided


def recount_soon(*users: User) -> None:
    """For those who have gained or lost seats in unrated games."""
    RebuildRequest.objects.bulk_create(RebuildRequest(user=user) for user in users)


def is_due() -> bool:
    return RebuildRequest.objects.exists()


def meet_requests() -> None:
    """Unless another worker is at it."""
    with transaction.atomic():
        boards.take_lock()
        if RebuildRequest.objects.filter(claimed_at__gt=timezone.now() - CLAIM_TIMEOUT).exists():
            return
        rebuild = _Rebuild(dict(RebuildRequest.objects.values_list("pk", "user")))
    if rebuild.users != set():
        with suppress(_Overtaken):
            rebuild.run()


class _Rebuild:
    def __init__(self, requests: dict[int, int | None]) -> None:
        self.users = None if None in requests.values() else set(filter(None, requests.values()))
        self._requests = RebuildRequest.objects.filter(pk__in=requests)
        self._claimed_at = timezone.now()
        self._requests.update(claimed_at=self._claimed_at)

    def run(self) -> None:
        counted = self._count()
        if self.users is None:
            self._store_all(counted)
        else:
            self._store_for(self.users, counted)
        with self._writing():
            self._requests.delete()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with transaction.atomic():
            boards.take_lock()
            own, self._claimed_at = self._claimed_at, timezone.now()
            if not self._requests.filter(claimed_at=own).update(claimed_at=self._claimed_at):
                raise _Overtaken
            yield

    def _count(self) -> ledger.Ledger:
        counted, games = ledger.Ledger(self.users), Game.objects.exclude(tally_number=None)
        if self.users is not None:
            games = games.filter(table__in=Seat.objects.filter(user__in=self.users).values("table"))
        ids = list(games.order_by("tally_number").values_list("pk", flat=True))
        for batch in long_work.in_pieces(ids, ledger.BATCH):
            counted.add(ledger.whole(Game.objects.filter(pk__in=batch).order_by("tally_number")))
            with self._writing():
                counted.save_seats()
        return counted

    def _store_for(self, users: Collection[int], counted: ledger.Ledger) -> None:
        fields = ["counts", "progress"]
        new = {
            (pk,): _of(counted.statistics[pk], fields) for pk in counted.statistics.keys() & users
        }
        self._store(Statistics.objects.filter(user__in=users), ["user_id"], fields, new)
        own = HeadToHead.objects.filter(Q(user__in=users) | Q(opponent__in=users))
        self._store(own, *ledger.RECORD_FIELDS, counted.records)

    def _store_all(self, counted: ledger.Ledger) -> None:
        for rows, new, (key, fields) in (
            (Statistics.objects.all(), counted.statistics.values(), ledger.STATISTICS_FIELDS),
            (Rating.objects.all(), counted.ratings.values(), ledger.RATING_FIELDS),
        ):
            self._store(rows, key, fields, {_of(each, key): _of(each, fields) for each in new})
        self._store(HeadToHead.objects.all(), *ledger.RECORD_FIELDS, counted.records)
        listed = BoardEntry.objects.values_list("user", flat=True)
        for users in long_work.in_pieces(list({*counted.statistics, *listed}), PLAYERS_A_PIECE):
            with self._writing():
                boards.refresh(users)
        with self._writing():
            BoardCount.objects.all().delete()
            counts = BoardEntry.objects.values("board", "value").annotate(players=Count("pk"))
            BoardCount.objects.bulk_create(BoardCount(**each) for each in counts)

    def _store(
        self,
        rows: QuerySet[Any],
        key: Sequence[str],
        fields: Sequence[str],
        wanted: Mapping[Any, Values],
    ) -> None:
        """Makes these rows the wanted ones. `wanted` has the fields' values for each key's."""
        stale, differing = [], dict(wanted)
        for pk, *values in rows.values_list("pk", *key, *fields):
            at = tuple(values[: len(key)])
            if at not in wanted:
                stale.append(pk)
            elif wanted[at] == tuple(values[len(key) :]):
                del differing[at]
        for ids in long_work.in_pieces(stale):
            with self._writing():
                rows.filter(pk__in=ids).delete()
        names, people = [*key, *fields], [at for at, name in enumerate(key) if name.endswith("_id")]
        for keys in long_work.in_pieces(list(differing)):
            with self._writing():
                # A guest may have been forgotten since their games were read.
                named = User.objects.filter(pk__in={each[at] for each in keys for at in people})
                left = set(named.values_list("pk", flat=True))
                new = (
                    rows.model(**dict(zip(names, (*each, *wanted[each]), strict=True)))
                    for each in keys
                    if left.issuperset(each[at] for at in people)
                )
                ledger.upsert(new, key, fields)


def _of(row: object, names: Sequence[str]) -> Values:
    return tuple(getattr(row, name) for name in names)
