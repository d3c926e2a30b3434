"""Reading a challenge's board: places, and how the field did in each round."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils import timezone

from competitions.challenges import counting
from competitions.models import Challenge, Entry, EntryCount


@dataclass(frozen=True)
class FieldRound:
    number: int
    own: int | None
    mean: float | None
    percent_behind: int | None
    """Of the others who played this round, those with a smaller margin."""


class Board:
    def __init__(self, challenge: Challenge) -> None:
        is_banned = Q(user__banned_until__gt=timezone.now())
        listed = challenge.entries.filter(is_listed=True)
        shown = listed.exclude(is_banned).select_related("user")
        self.entries: QuerySet[Entry] = shown.order_by("-merit", "pk")
        self._counts = defaultdict[int, Counter[int]](Counter)
        for number, value, players in challenge.counts.values_list("round", "value", "players"):
            self._counts[number][value] = players
        # Banned players stay in the stored counts, since a ban ends by itself.
        for entry in listed.filter(is_banned):
            for number, value in counting.values_of(entry):
                self._counts[number][value] -= 1

    @property
    def size(self) -> int:
        return self._counts[EntryCount.WHOLE_MATCH].total()

    def place_of(self, entry: Entry) -> int:
        """Equal results share a place. For an unlisted entry, the place that it would have."""
        merits = self._counts[EntryCount.WHOLE_MATCH]
        return 1 + sum(players for merit, players in merits.items() if merit > entry.merit)

    def placed(self, entries: QuerySet[Entry]) -> list[tuple[int, Entry]]:
        return [(self.place_of(entry), entry) for entry in entries]

    def rounds(self, count: int, own: Entry | None) -> list[FieldRound]:
        margins = dict(enumerate(own.round_margins if own else (), start=1))
        is_counted = bool(own and own.is_listed)
        return [self._round(each, margins.get(each), is_counted) for each in range(1, count + 1)]

    def _round(self, number: int, own: int | None, is_counted: bool) -> FieldRound:
        margins = self._counts[number]
        players = margins.total()
        total = sum(margin * count for margin, count in margins.items())
        percent = None
        if own is not None and (others := players - is_counted) > 0:
            percent = 100 * sum(n for margin, n in margins.items() if margin < own) // others
        return FieldRound(number, own, total / players if players else None, percent)
