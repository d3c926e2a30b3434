"""On how many days in a row a player has played any daily challenge to its end."""

from dataclasses import dataclass
from datetime import date

from accounts.models import User
from competitions.challenges import making
from competitions.models.challenges import PLAYED_OUT


@dataclass(frozen=True)
class Streak:
    days: int
    """Up to the last day played, while a challenge of the next can still be."""
    best: int
    played: int


def streak_of(user: User) -> Streak:
    entries = user.challenge_entries.filter(outcome__in=PLAYED_OUT)
    days = sorted(set(filter(None, entries.values_list("challenge__day", flat=True))))
    runs: dict[int, int] = {}
    for number in map(date.toordinal, days):
        runs[number] = runs.get(number - 1, 0) + 1
    goes_on = days and (making.earliest_today() - days[-1]).days <= 1
    now = runs[days[-1].toordinal()] if goes_on else 0
    return Streak(now, max(runs.values(), default=0), len(days))
