"""What a player's page and card show."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Q

from accounts import relations
from accounts.models import Friendship, User
from accounts.presence import online_among
from games.engine.lengths import LENGTHS
from games.engine.rules import SEAT_COUNTS
from games.models import RoundResult, Seat, Statistics, Table
from games.ranking import boards
from games.ranking.against_computers import games_and_wins
from games.ranking.skill import TUNINGS
from games.tables.meanwhile import PRACTICE_LENGTH
from games.wording.faces import FACES
from lobby import blocking, invitations

GAMES_A_PAGE = 20
GAMES_CHARTED = 200


@dataclass(frozen=True)
class Record:
    games: int
    wins: int

    @property
    def percent(self) -> str:
        return f"{100 * self.wins / self.games:.0f}%" if self.games else "–"


def statuses(users: Iterable[User]) -> dict[int, str]:
    """`playing` or `online`, for those who are."""
    ids = [user.pk for user in users]
    playing = Seat.objects.held().filter(user__in=ids, table__status=Table.Status.PLAYING)
    online = dict.fromkeys(online_among(ids), "online")
    return online | dict.fromkeys(playing.values_list("user_id", flat=True), "playing")


def card(player: User, viewer: User | None) -> dict[str, Any]:
    stored = Statistics.objects.filter(user=player).first()
    counts = Counter[str](stored.counts if stored else {})
    ratings = {rating.kind: rating for rating in player.ratings.all()}
    kinds = [boards.BOTS] if player.is_bot else list(TUNINGS)
    entries = player.board_entries.filter(board__in=kinds)
    places = {entry.board: boards.place_of(entry.board, entry.value) for entry in entries}
    return {
        "player": player,
        "status": statuses([player]).get(player.pk),
        "ratings": [(kind, ratings.get(kind), places.get(kind)) for kind in kinds],
        "has_a_rating": bool(ratings or places),
        "counts": counts,
        "stored_progress": stored.progress if stored else {},
        "against_computers": Record(counts["computer_games"], counts["computer_wins"]),
        "overall": Record(counts["games"], counts["wins"]),
        "relation": relation(viewer, player) if viewer and viewer != player else None,
    }


def relation(viewer: User, player: User) -> dict[str, Any]:
    friendship = Friendship.objects.filter(relations.friendship_of(viewer.pk, player.pk)).first()
    state = "strangers"
    if viewer.blocks_made.filter(blocked=player).exists():
        state = "blocked"
    elif friendship and friendship.accepted:
        state = "friends"
    elif friendship:
        state = "asked" if friendship.asker_id == viewer.pk else "asking"
    elif (
        player.is_bot
        or relations.is_blocked(viewer, [player.pk])
        or relations.has_asked_too_often(viewer, player)
    ):
        state = "out_of_reach"
    return {
        "state": state,
        "record": viewer.head_to_heads.filter(opponent=player).first(),
        "block_question": blocking.question(viewer, player, is_friend=state == "friends"),
        "may_invite": bool(invitations.invitable(viewer, [player])),
    }


def relation_with_a_guest(viewer: User, player: User) -> dict[str, Any]:
    """Either of them is one, so there can only be a block."""
    is_blocked = viewer.blocks_made.filter(blocked=player).exists()
    return {
        "state": "blocked" if is_blocked else "out_of_reach",
        "block_question": blocking.question(viewer, player, is_friend=False),
    }


def figures(counts: Counter[str], apart: str = "") -> dict[str, Any] | None:
    """Of the games whose counts' names begin with `apart`. None if there are none."""
    own = Counter(
        {name.removeprefix(apart): n for name, n in counts.items() if name.startswith(apart)}
    )

    def record(group: str) -> Record:
        return Record(own[f"games{group}"], own[f"wins{group}"])

    if not own["games"]:
        return None
    by_length = [(length, record(f":limit:{key}")) for key, length in LENGTHS.items()]
    by_seats = [(seats, record(f":seats:{seats}")) for seats in SEAT_COUNTS]
    return {
        "counts": own,
        "overall": record(""),
        "by_length": [(length, each) for length, each in by_length if each.games],
        "by_seats": [(seats, each) for seats, each in by_seats if each.games],
        "points_a_round": own["points"] / own["rounds"] if own["rounds"] else None,
    }


def against_computers(player: User, counts: Counter[str]) -> dict[str, Any]:
    """The record against each level, and the level after the strongest that has been beaten."""
    played = games_and_wins(player) if counts["computer_games"] else {}
    records = {level: Record(*played.get(level, (0, 0))) for level in FACES}
    levels = list(FACES)
    beaten = max((index for index, each in enumerate(levels) if records[each].wins), default=-1)
    return {
        "by_level": [(level, face, records[level]) for level, face in FACES.items()],
        "has_met_a_computer": bool(played),
        "level_to_beat": levels[min(beaten + 1, len(levels) - 1)],
        "practice_length": PRACTICE_LENGTH.key,
    }


def history(player: User, before: datetime | None) -> list[Seat]:
    """A page of finished games, and one more if there is another page."""
    seats = player.seats.filter(Q(started_at__lt=before) if before else Q(started_at__isnull=False))
    others = Prefetch("table__seats", Seat.objects.select_related("user__owner"))
    finished = seats.filter(table__status=Table.Status.OVER).select_related("table__game")
    finished = finished.annotate(
        has_a_result=Exists(RoundResult.objects.filter(game=OuterRef("table")))
    )
    # By name, since `competitions` is above this package. The page names a game's challenge.
    finished = finished.select_related("table__deal_set__challenge__creator")
    return list(finished.prefetch_related(others).order_by("-started_at")[: GAMES_A_PAGE + 1])


def rating_series(player: User) -> dict[str, list[tuple[datetime, int]]]:
    """Each rating after the player's latest games, in the order in which they were counted."""
    latest = player.seats.filter(rating__isnull=False).order_by("-started_at")[:GAMES_CHARTED]
    facts = ("table__game__tally_number", "table__game__finished_at", "table__limit", "rating")
    series: dict[str, list[tuple[datetime, int]]] = {kind: [] for kind in TUNINGS}
    for _, finished_at, limit, rating in sorted(latest.values_list(*facts)):
        series[Table(limit=limit).rating_kind].append((finished_at, rating))
    return series
