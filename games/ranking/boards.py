"""The leaderboards: who is on them, and in which place."""

from collections import Counter
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from accounts import long_work
from accounts.models import Lock, User
from games.models import BoardCount, BoardEntry, BoardRequest, Rating, Statistics

OPPONENTS_NEEDED = 3
IDLE_AFTER = timedelta(days=60)
CHINCHONS = "chinchons"
BOTS = "bots"
"""Also the kind of a bot's one rating."""


def take_lock() -> None:
    """Whoever writes ratings, statistics or boards holds this."""
    Lock.take("rankings")


def periods_of(moment: datetime) -> dict[str, str]:
    """The boards of the week and the month that a moment lies in."""
    local = timezone.localtime(moment)
    return {"week": f"{local:%G-W%V}", "month": f"{local:%Y-%m}"}


def place_of(board: str, value: int) -> int:
    """Equal values share a place."""
    ahead = BoardCount.objects.filter(board=board, value__gt=value).aggregate(all=Sum("players"))
    return 1 + (ahead["all"] or 0)


@transaction.atomic
def refresh(user_ids: Collection[int]) -> None:
    """Puts these players on the boards that they have earned, and takes them off the others."""
    take_lock()
    old = BoardEntry.objects.filter(user__in=user_ids)
    changes = Counter[tuple[str, int]]()
    changes.subtract(old.values_list("board", "value"))
    old.delete()
    new = BoardEntry.objects.bulk_create(_earned(user_ids))
    changes.update((entry.board, entry.value) for entry in new)

    changed = {key: change for key, change in changes.items() if change}
    stored = BoardCount.objects.filter(
        board__in={board for board, _ in changed}, value__in={value for _, value in changed}
    )
    before = {(count.board, count.value): count.players for count in stored}
    BoardCount.objects.bulk_create(
        (
            BoardCount(board=board, value=value, players=before.get((board, value), 0) + change)
            for (board, value), change in changed.items()
        ),
        update_conflicts=True,
        unique_fields=["board", "value"],
        update_fields=["players"],
    )


def refresh_soon(user: User) -> None:
    """Leaves the refresh to a worker. So no page waits for the rankings' lock."""
    BoardRequest.objects.create(user=user)


@transaction.atomic
def refresh_requested() -> None:
    if requests := dict(BoardRequest.objects.values_list("pk", "user")):
        refresh(set(requests.values()))
        BoardRequest.objects.filter(pk__in=requests).delete()


def refresh_with_time(now: datetime) -> None:
    """For what changes by itself: players fall idle, bans run out, weeks and months end."""
    entries = BoardEntry.objects.filter(user__ratings__played_at__lt=now - IDLE_AFTER)
    idle = entries.filter(board=F("user__ratings__kind")).values_list("user", flat=True)
    back = User.objects.filter(banned_until__lte=now)
    for users in long_work.in_pieces(list({*idle, *back.values_list("pk", flat=True)})):
        refresh(users)
    back.update(banned_until=None)
    current = ["long", "short", CHINCHONS, BOTS, *periods_of(now).values()]
    with transaction.atomic():
        take_lock()
        BoardEntry.objects.exclude(board__in=current).delete()
        BoardCount.objects.exclude(board__in=current).delete()


def _earned(user_ids: Collection[int]) -> Iterator[BoardEntry]:
    now = timezone.now()
    users = User.objects.members().filter(pk__in=user_ids).exclude(banned_until__gt=now)
    opponents: dict[int, set[int]] = {}
    for rating in Rating.objects.filter(user__in=users):
        opponents.setdefault(rating.user_id, set()).update(rating.opponents)
        is_proven = len(rating.opponents) >= OPPONENTS_NEEDED and not rating.is_provisional
        if (is_proven or rating.kind == BOTS) and rating.played_at >= now - IDLE_AFTER:
            yield BoardEntry(board=rating.kind, user_id=rating.user_id, value=rating.value)
    current = periods_of(now)
    for each in Statistics.objects.filter(user__in=users):
        chinchons = each.counts.get("rated_chinchons")
        if chinchons and len(opponents[each.user_id]) >= OPPONENTS_NEEDED:
            yield BoardEntry(board=CHINCHONS, user_id=each.user_id, value=chinchons)
        for name, period in each.periods.items():
            if period["board"] == current[name] and len(period["beaten"]) >= OPPONENTS_NEEDED:
                yield BoardEntry(board=period["board"], user_id=each.user_id, value=period["wins"])
