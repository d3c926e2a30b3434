"""A club's games, and what they add up to."""

from dataclasses import dataclass

from django.db.models import Avg, Count, Exists, OuterRef, Prefetch, Q, QuerySet

from competitions.models import Club, Membership
from games.models import Seat, Table

GAMES_A_PAGE = 20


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
    return won.filter(~Exists(people.filter(left_behind=True, place=2)))


def standings(club: Club, tables: QuerySet[Table]) -> list[tuple[int | None, Standing]]:
    """Each member with their place, which those who have not played lack."""
    seats = Seat.objects.filter(table__in=counted(tables)).order_by().values("user")
    sums = seats.annotate(games=Count("pk"), wins=Count("pk", filter=Q(place=1)), mean=Avg("place"))
    by_user = {each["user"]: (each["games"], each["wins"], each["mean"]) for each in sums}
    members = club.members.select_related("user").order_by("since", "pk")
    rows = sorted(
        (Standing(each, *by_user.get(each.user_id, ())) for each in members),
        key=lambda row: row.merit,
    )
    merits = [row.merit for row in rows]
    return [(merits.index(row.merit) + 1 if row.games else None, row) for row in rows]


def history(tables: QuerySet[Table], before: int | None) -> list[Table]:
    """A page of games, the latest first, and one more if there is another page."""
    games = counted(tables).filter(Q(pk__lt=before) if before else Q())
    return list(with_players(games).order_by("-pk")[: GAMES_A_PAGE + 1])
