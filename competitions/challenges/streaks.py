"""On how many days in a row a player has played the daily challenge to its end."""

from dataclasses import dataclass
from datetime import date

from accounts.models import User
from competitions.models.challenges import PLAYED_OUT


@dataclass(frozen=True)
class Streak:
    days: int
    """Up to today, or to yesterday while today can still be played."""
    best: int
    played: int


def streak_of(user: User, today: date) -> Streak:
    entries = user.challenge_entries.filter(outcome__in=PLAYED_OUT)
    days = sorted(filter(None, entries.values_list("challenge__day", flat=True)))
    runs: dict[int, int] = {}
    for number in map(date.toordinal, days):
        runs[number] = runs.get(number - 1, 0) + 1
    now = runs.get(today.toordinal()) or runs.get(today.toordinal() - 1, 0)
    return Streak(now, max(runs.values(), default=0), len(days))
