"""A club's games, and what they add up to."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet

from competitions.models import Club, CountedPad, Membership, PadLine, Result, Tournament
from games.models import Seat, Table
from games.models.outcomes import Outcome, PutOutBy

GAMES_A_PAGE = 20
_DECIDED = (Outcome.PLAYED, Outcome.RESIGNED, Outcome.TIMED_OUT, Outcome.REMOVED)


@dataclass(frozen=True)
class Standing:
    membership: Membership
    games: int = 0
    wins: int = 0
    mean_place: float | None = None

    @property
    def merit(self) -> tuple[int, float]:
        """The lower, the better: most wins, then the best mean place."""
        return -self.wins, self.mean_place or float("inf")


def with_players(tables: QuerySet[Table]) -> QuerySet[Table]:
    seats = Seat.objects.select_related("user").order_by("place", "number")
    return tables.select_related("game").prefetch_related(Prefetch("seats", seats))


def counted(tables: QuerySet[Table]) -> QuerySet[Table]:
    """Games with a winner. Beating only computers, or somebody who was away, gains nothing."""
    people = Seat.objects.filter(table=OuterRef("pk"), user__isnull=False)
    won = tables.filter(Exists(people.exclude(user=OuterRef("host"))), game__winner__isnull=False)
    return won.filter(~Exists(people.filter(put_out_by=PutOutBy.PLAYERS, place=2)))


def _places(club: Club) -> list[QuerySet[Any]]:
    """Each has a row for each user and place: at its tables, in its tournaments, on its pads."""
    at_tables = Seat.objects.filter(table__in=counted(club.tables))
    rivals = Result.objects.filter(meeting=OuterRef("meeting"), outcome__in=_DECIDED)
    in_tournaments = Result.objects.filter(
        Exists(rivals.exclude(pk=OuterRef("pk"))),
        meeting__tournament__club=club,
        outcome__in=_DECIDED,
    ).exclude(meeting__tournament__state=Tournament.State.CANCELLED)
    on_pads = PadLine.objects.filter(game__club=club, place__isnull=False)
    sources = {at_tables: "user", in_tournaments: "entry__user", on_pads: "user"}
    return [
        rows.order_by().values_list(user, "place").annotate(Count("pk"))
        for rows, user in sources.items()
    ]


def standings(club: Club) -> list[tuple[int | None, Standing]]:
    """Each member with their place, which those who have not played lack."""
    places: dict[int, Counter[int]] = defaultdict(Counter)
    first, *others = _places(club)
    for user_id, place, times in first.union(*others, all=True):
        places[user_id][place] += times
    rows = [
        Standing(each, own.total(), own[1], fmean(own.elements()) if own else None)
        for each in club.players.select_related("user").order_by("since", "pk")
        if (own := places[each.user_id]) or each.is_member
    ]
    rows.sort(key=lambda row: row.merit)
    merits = [row.merit for row in rows]
    return [(merits.index(row.merit) + 1 if row.games else None, row) for row in rows]


def counted_pads(club: Club) -> QuerySet[CountedPad]:
    lines = Prefetch("lines", PadLine.objects.select_related("user"))
    latest = club.counted_pads.select_related("pad").order_by("-pk")
    return latest.prefetch_related(lines)[:GAMES_A_PAGE]


def history(tables: QuerySet[Table], before: int | None) -> list[Table]:
    """A page of games, the latest first, and one more if there is another page."""
    games = counted(tables).filter(Q(pk__lt=before) if before else Q())
    return list(with_players(games).order_by("-pk")[: GAMES_A_PAGE + 1])
