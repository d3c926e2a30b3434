"""`/leaderboard/`."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import relations
from accounts.login.signed_in import member_of
from games.models import BoardCount, BoardEntry
from games.models.rankings import PROVISIONAL_GAMES
from games.ranking import boards

TITLES = {
    "long": _("Long games"),
    "short": _("Short games"),
    "week": _("Wins this week"),
    "month": _("Wins this month"),
    boards.CHINCHONS: _("Chinchóns"),
    boards.BOTS: _("Members' bots"),
}
MOST_SHOWN = 50


def leaderboard(request: HttpRequest) -> HttpResponse:
    periods = boards.periods_of(timezone.now())
    stored_as = {name: periods.get(name, name) for name in TITLES}
    counts = BoardCount.objects.filter(board__in=stored_as.values(), players__gt=0)
    filled = set(counts.values_list("board", flat=True).distinct())
    titles = {name: title for name, title in TITLES.items() if stored_as[name] in filled}
    name = request.GET.get("board", "")
    name = (
        name if name in TITLES else next((each for each in titles if each != boards.BOTS), "long")
    )
    board = stored_as[name]
    viewer = member_of(request.user)
    entries = (
        BoardEntry.objects.filter(board=board)
        .select_related("user__owner")
        .order_by("-value", "user")
    )
    own = entries.filter(user=viewer).first() if viewer else None
    friends_only = bool(viewer and request.GET.get("friends")) and name != boards.BOTS
    if viewer and friends_only:
        rows = _placed(list(entries.filter(user__in={viewer.pk, *relations.friend_ids(viewer)})))
    else:
        rows = _placed(list(entries[:MOST_SHOWN]))
        if own and own not in [entry for _, entry in rows]:
            rows.append((boards.place_of(board, own.value), own))
    context = {
        "titles": titles,
        "name": name,
        "rows": rows,
        "own": own,
        "friends_only": friends_only,
        "opponents": boards.OPPONENTS_NEEDED,
        "games": PROVISIONAL_GAMES,
        "days": boards.IDLE_AFTER.days,
    }
    return render(request, "lobby/leaderboard.html", context)


def _placed(entries: Sequence[BoardEntry]) -> list[tuple[int, BoardEntry]]:
    values = [entry.value for entry in entries]
    return [(1 + values.index(entry.value), entry) for entry in entries]
