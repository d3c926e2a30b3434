"""A player's games and wins against each level of computer."""

from django.db.models import Count, Q

from accounts.models import User
from games.models import Table


def games_and_wins(user: User) -> dict[str, tuple[int, int]]:
    """By level. A game counts once for each level that had a seat of its own in it.

    It is read from the seats, so it also covers games that were counted by an earlier release.
    """
    placed = user.seats.filter(
        table__status=Table.Status.OVER, place__isnull=False, table__seats__user=None
    )
    rows = placed.values_list("table__seats__level").annotate(
        games=Count("pk", distinct=True), wins=Count("pk", distinct=True, filter=Q(place=1))
    )
    return {level: (games, wins) for level, games, wins in rows.order_by()}
