"""A club's games, and what they add up to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import partial
from math import inf
from operator import itemgetter
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db import transaction
from django.db.models import Count, Exists, Max, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from competitions.models import Club, CountedPad, Membership, PadLine, Result, Tournament
from games.models import Seat, Table
from games.models.outcomes import Outcome, PutOutBy

GAMES_A_PAGE = 20
LEADERS_SHOWN = 30
KEPT_SECONDS = 600
_DECIDED = (Outcome.PLAYED, Outcome.RESIGNED, Outcome.TIMED_OUT, Outcome.REMOVED)


Times = Counter[tuple[int, int]]
"""How often each user has had each place."""


class Standing(NamedTuple):
    place: int | None
    """None for somebody who has not played."""
    user_id: int
    games: int
    wins: int
    mean_place: float | None


def with_players(tables: QuerySet[Table]) -> QuerySet[Table]:
    seats = Seat.objects.select_related("user").order_by("place", "number")
    return tables.select_related("game").prefetch_related(Prefetch("seats", seats))


def counted(tables: QuerySet[Table]) -> QuerySet[Table]:
    """Games with a winner and no bot.

    Beating only computers, or somebody who was away, gains nothing.
    """
    people = Seat.objects.filter(table=OuterRef("pk"), user__isnull=False)
    won = tables.filter(Exists(people.exclude(user=OuterRef("host"))), game__winner__isnull=False)
    is_void = Q(put_out_by=PutOutBy.PLAYERS, place=2) | Q(user__owner__isnull=False)
    return won.filter(~Exists(people.filter(is_void)))


def _times(rows: QuerySet[Any], user: str = "user") -> QuerySet[Any]:
    times: QuerySet[Any] = rows.order_by().values_list(user, "place").annotate(Count("pk"))
    return times


def _at(tables: QuerySet[Table]) -> QuerySet[Any]:
    return _times(Seat.objects.filter(table__in=counted(tables), user__isnull=False))


def _added(rows: Iterable[tuple[int, int, int]]) -> Times:
    times = Times()
    for user_id, place, count in rows:
        times[user_id, place] += count
    return times


def _places(club: Club) -> Times:
    """At its tables, in its tournaments and on its pads."""
    settled, since = _settled_places(club)
    rivals = Result.objects.filter(meeting=OuterRef("meeting"), outcome__in=_DECIDED)
    in_tournaments = Result.objects.filter(
        Exists(rivals.exclude(pk=OuterRef("pk"))),
        meeting__tournament__club=club,
        outcome__in=_DECIDED,
    ).exclude(meeting__tournament__state=Tournament.State.CANCELLED)
    on_pads = PadLine.objects.filter(game__club=club, place__isnull=False)
    others = (_times(in_tournaments, "entry__user"), _times(on_pads))
    settled.update(_added(_at(club.tables.filter(since)).union(*others, all=True)))
    return settled


def _settled_places(club: Club) -> tuple[Times, Q]:
    """A finished game stays as it is, so those are added up once. Gives the other tables too."""
    if (kept := cache.get(_key(club.code))) is None:
        # A table that is being opened may have a lower id than one that shows already.
        old = club.tables.filter(created_at__lt=timezone.now() - timedelta(minutes=1))
        last = old.aggregate(last=Max("pk"))["last"] or 0
        live = list(club.tables.live().filter(pk__lte=last).values_list("pk", flat=True))
        kept = (last, live, _added(_at(club.tables.filter(pk__lte=last).exclude(pk__in=live))))
        cache.set(_key(club.code), kept, KEPT_SECONDS)
    last, live, settled = kept
    return settled, Q(pk__gt=last) | Q(pk__in=live)


def count_again_with(guest: User) -> None:
    """Before the guest's seats pass to somebody else."""
    clubs = Club.objects.filter(gathering_links__gathering__tables__seats__user=guest)
    for code in set(clubs.values_list("code", flat=True)):
        transaction.on_commit(partial(cache.delete, _key(code)))


def _key(code: str) -> str:
    return f"club-places:{code}"


def standings(club: Club) -> list[Standing]:
    """By most wins, and then the best mean place."""
    games, wins, places = Counter[int](), Counter[int](), Counter[int]()
    for (user_id, place), times in _places(club).items():
        games[user_id] += times
        wins[user_id] += times * (place == 1)
        places[user_id] += times * place
    players = club.players.order_by("since", "pk").values_list("user", "state")
    merits = {
        pk: (-wins[pk], places[pk] / games[pk] if games[pk] else inf)
        for pk, state in players
        if games[pk] or state == Membership.State.MEMBER
    }
    first_with: dict[tuple[int, float], int] = {}
    rows = []
    for number, (pk, merit) in enumerate(sorted(merits.items(), key=itemgetter(1)), start=1):
        rank = first_with.setdefault(merit, number) if games[pk] else None
        rows.append(Standing(rank, pk, games[pk], wins[pk], merit[1] if games[pk] else None))
    return rows


def leaders(rows: Sequence[Standing], own_id: int | None) -> list[Standing]:
    """The first rows and the viewer's. A tie that does not fit is left out, unless it leads."""
    cut = rows[LEADERS_SHOWN].place if len(rows) > LEADERS_SHOWN else None
    if cut == 1:
        first = [row for row in rows if row.place == 1]
    else:
        first = [row for row in rows[:LEADERS_SHOWN] if not cut or row.place != cut]
    return first + [row for row in rows[len(first) :] if row.user_id == own_id]


def with_users(rows: Sequence[Standing]) -> list[tuple[User, Standing]]:
    users = User.objects.in_bulk([row.user_id for row in rows])
    return [(users[row.user_id], row) for row in rows if row.user_id in users]


def counted_pads(club: Club) -> QuerySet[CountedPad]:
    lines = Prefetch("lines", PadLine.objects.select_related("user"))
    latest = club.counted_pads.select_related("pad").order_by("-pk")
    return latest.prefetch_related(lines)[:GAMES_A_PAGE]


def history(tables: QuerySet[Table], before: int | None) -> list[Table]:
    """A page of games, the latest first, and one more if there is another page."""
    tables = tables.filter(Q(pk__lt=before) if before else Q()).order_by("-pk")
    # Most tables count, so the database need seldom look at more than the latest.
    latest = list(tables.values_list("pk", flat=True)[: 5 * GAMES_A_PAGE])
    games = counted(Table.objects.filter(pk__in=latest)).order_by("-pk")
    page = list(with_players(games)[: GAMES_A_PAGE + 1])
    if len(page) > GAMES_A_PAGE or len(latest) < 5 * GAMES_A_PAGE:
        return page
    return list(with_players(counted(tables))[: GAMES_A_PAGE + 1])
