"""A gathering's last game: whether its players keep their seats, and how they sit at the next."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum

from django.db.models import Count, F
from django.utils import timezone

from accounts import relations
from accounts.refusals import Refusal
from games.engine.house_rules import may_be_rated
from games.engine.rules import SEAT_COUNTS
from games.models import Seat, Table
from games.tables import invitees

OFFERED_FOR = timedelta(minutes=10)
"""After the game's end. While two of its players still have the table open, the offer stands."""


class Where(StrEnum):
    REMATCH = "rematch"
    PLAYING = "playing"
    HERE = "here"
    LEFT = "left"
    ELSEWHERE = "elsewhere"
    GONE = "gone"
    """Deleted, banned, removed, or no longer in the club."""


_MAY_COME = (Where.PLAYING, Where.HERE, Where.LEFT)


@dataclass(frozen=True)
class Prospects:
    """Of a gathering's next game."""

    last: Table | None
    waiting: Table | None
    seated: list[Seat]
    """At the waiting table."""
    players: dict[Seat, Where] = field(default_factory=dict)
    """The people of the last game."""
    blocks: set[frozenset[int]] = field(default_factory=set)

    @property
    def until(self) -> datetime | None:
        """When the offer of a rematch lapses. None while it stands without an end."""
        is_company_here = list(self.players.values()).count(Where.HERE) > 1
        if not self.last or self.last.is_running or is_company_here:
            return None
        return (self.last.game.finished_at or timezone.now()) + OFFERED_FOR

    @property
    def is_on_offer(self) -> bool:
        return bool(self.last) and (self.until is None or self.until > timezone.now())

    @property
    def awaited(self) -> dict[Seat, Where]:
        if not self.is_on_offer:
            return {}
        return {seat: where for seat, where in self.players.items() if where is not Where.REMATCH}

    @property
    def kept_for(self) -> set[int]:
        """The users whose seats no newcomer may take."""
        awaited = self.awaited.items()
        return {seat.user_id for seat, where in awaited if seat.user_id and where in _MAY_COME}

    def has_room_for(self, user_id: int | None, table: Table) -> bool:
        return len(self.seated) + len(self.kept_for - {user_id}) < most_seats(table)

    def is_offered_to(self, user_id: int | None, after: Table, *, is_patient: bool = False) -> bool:
        """Whether "Rematch" at a finished table would find this player a seat and company.

        With `is_patient`, those who sit at another table count as company too.
        """
        where = {seat.user_id: at for seat, at in self.players.items()}
        if where.get(user_id) is Where.GONE or not after.policy.has_rematch:
            return False
        if self.waiting:
            company = [seat.user_id for seat in self.seated]
            return user_id in company or (
                self.has_room_for(user_id, self.waiting)
                and not any(self._are_apart(user_id, other) for other in company)
            )
        may_come = (*_MAY_COME, Where.ELSEWHERE) if is_patient else _MAY_COME
        others = (pk for pk, at in where.items() if pk != user_id and at in may_come)
        has_company = self.is_on_offer and any(not self._are_apart(user_id, pk) for pk in others)
        return after == self.last and (has_company or len(self.players) == 1)

    def _are_apart(self, one: int | None, other: int | None) -> bool:
        return frozenset({one or 0, other or 0}) in self.blocks


def last_game(gathering_id: int) -> Table | None:
    """The running one, or else the one that ended last. A paused game keeps no seats."""
    games = Table.objects.filter(gathering=gathering_id, game__isnull=False, paused_at=None)
    running_first = F("game__finished_at").desc(nulls_first=True)
    return games.select_related("game").order_by(running_first, "-pk").first()


def prospects_of(gathering_id: int) -> Prospects:
    last = last_game(gathering_id)
    waiting = Table.objects.waiting().filter(gathering=gathering_id).first()
    seated = list(waiting.seats.select_related("user")) if waiting else []
    if last is None:
        return Prospects(None, waiting, seated)
    players = _whereabouts(last, waiting)
    blocks = relations.blocks_of(seat.user_id for seat in players)
    return Prospects(last, waiting, seated, players, blocks)


def _whereabouts(last: Table, waiting: Table | None) -> dict[Seat, Where]:
    people = {seat: seat.user for seat in last.seats.select_related("user") if seat.user}
    taken = Seat.objects.held().filter(user__in=people.values())
    sits_at = dict(taken.values_list("user_id", "table_id"))
    here = set(last.attendances.values_list("connection__user_id", flat=True))
    verdicts = invitees.verdicts(last, [user.pk for user in people.values()])

    def where(user_id: int) -> Where:
        if user_id not in sits_at:
            return Where.HERE if user_id in here else Where.LEFT
        if sits_at[user_id] == last.pk:
            return Where.PLAYING
        return Where.REMATCH if waiting and sits_at[user_id] == waiting.pk else Where.ELSEWHERE

    return {
        seat: Where.GONE
        if user.is_banned or not user.is_active or isinstance(verdicts[user.pk], Refusal)
        else where(user.pk)
        for seat, user in people.items()
    }


def most_seats(table: Table) -> int:
    """A rated table stops growing where it would need a second deck."""
    fitting = (n for n in SEAT_COUNTS if not table.rated or may_be_rated(table.chosen_rules, n))
    return max(fitting, default=table.seat_count)


def last_gatherings_of(user_ids: Collection[int]) -> set[int]:
    """Where somebody may be waiting for a rematch with one of these users."""
    games = Seat.objects.filter(table__status=Table.Status.OVER, started_at__isnull=False)
    latest_first = games.order_by("-started_at").values_list("table__gathering", flat=True)
    return {each for pk in user_ids if (each := latest_first.filter(user=pk).first())}


def seat_as_before(rematch: Table, last: Table) -> None:
    """The same order, whoever came first, and then the newcomers. For a locked table."""
    seats, ordered = list(rematch.seats.all()), []
    for old in last.seats.all():
        if same := next((seat for seat in seats if seat.user_id == old.user_id), None):
            seats.remove(same)
            ordered.append(same)
    ordered += seats
    # A computer's name is its number, and Robot 0 would look wrong.
    first = next(seat for seat in ordered if seat.user_id)
    ordered.sort(key=lambda seat: seat != first)
    # Out of the way first: no two seats may have one number, even for a moment.
    rematch.seats.update(number=F("number") + max(SEAT_COUNTS))
    for number, seat in enumerate(ordered):
        rematch.seats.filter(pk=seat.pk).update(number=number)


def running_score(table: Table, seats: Sequence[Seat]) -> list[int | None]:
    """By seat, the gathering's games that were won up to this one."""
    if not table.is_rematch:
        return [None] * len(seats)
    winners = Seat.objects.filter(
        table__gathering=table.gathering_id, table__lte=table.pk, table__game__winner=F("number")
    )
    wins = Counter[object]()
    for user, number, count in winners.values_list("user", "number").annotate(Count("pk")):
        wins[user or f"computer {number}"] += count
    return [wins[seat.user_id or f"computer {seat.number}"] for seat in seats]
