"""A tournament, or all the weeks of its season, as an iCalendar file (RFC 5545)."""

from collections.abc import Callable, Iterator
from datetime import datetime

from django.utils import timezone
from icalendar import Alarm, Calendar, Event

from competitions.models import Season, Tournament
from competitions.models.tournaments import Plan
from competitions.tournaments import seasons
from competitions.tournaments.notices import REMINDED_BEFORE, USUAL_DURATION

WEEKS_AHEAD = 26
"""Beyond the one that is open, since a season has no last week until it is ended."""

Address = Callable[[str], str]


def as_calendar(tournament: Tournament, address_of: Address) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Chinchon//Tournaments//EN")
    calendar.add("version", "2.0")
    if tournament.season:
        events = list(_weeks_of(tournament.season, address_of))
    else:
        events = [_held(tournament, tournament.code, address_of)]
    for event in filter(None, events):
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _weeks_of(season: Season, address_of: Address) -> Iterator[Event | None]:
    """A week's UID comes from its number, so it has that before it opens, and keeps it."""
    weeks = list(season.tournaments.order_by("pk"))
    uids = [f"{weeks[0].code}-{number}" for number in range(len(weeks) + WEEKS_AHEAD)]
    uids[0] = weeks[0].code
    for week, uid in zip(weeks, uids, strict=False):
        yield _held(week, uid, address_of)
    address = address_of(f"{weeks[-1].get_absolute_url()}season/")
    for start, uid in zip(
        seasons.coming_starts(season, WEEKS_AHEAD), uids[len(weeks) :], strict=True
    ):
        yield _event(season, uid, start, address, is_cancelled=not season.is_on)


def _held(tournament: Tournament, uid: str, address_of: Address) -> Event | None:
    address = address_of(tournament.get_absolute_url())
    is_cancelled = tournament.state == Tournament.State.CANCELLED
    start = tournament.starts_at
    return _event(tournament, uid, start, address, is_cancelled=is_cancelled) if start else None


def _event(plan: Plan, uid: str, start: datetime, address: str, *, is_cancelled: bool) -> Event:
    event, alarm = Event(), Alarm()
    for name, value in {
        "uid": f"{uid}@chinchon",
        "sequence": plan.sequence,
        "status": "CANCELLED" if is_cancelled else "CONFIRMED",
        "dtstamp": timezone.now(),
        "dtstart": start,
        "duration": USUAL_DURATION,
        "summary": plan.name,
        "description": f"{plan.description}\n{address}".strip(),
        "url": address,
    }.items():
        event.add(name, value)
    if not is_cancelled:
        alarm.add("action", "DISPLAY")
        alarm.add("description", plan.name)
        alarm.add("trigger", -REMINDED_BEFORE)
        event.add_component(alarm)
    return event
