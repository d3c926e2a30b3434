"""What the lobby's pages and the table's show of challenges, without knowing of them."""

from typing import Any

from django import template
from django.utils import timezone

from accounts.models import AnyUser, User
from competitions.challenges import making, players, playing, results, wording
from competitions.challenges.boards import Board
from competitions.challenges.streaks import Streak, streak_of
from competitions.models import Challenge, Entry
from competitions.views.challenge_board import own_entry
from games.engine.storing import write_rules
from games.models import Table

MOST_ON_A_PROFILE, MOST_ON_THE_FRONT_PAGE = 10, 2

register = template.Library()
register.filter(wording.with_sign)
register.filter(wording.result_in_words)


@register.simple_tag
def todays_entry(user: AnyUser, preset: str) -> Entry | None:
    todays = Entry.objects.filter(challenge__day=making.today(preset), challenge__preset=preset)
    entries = todays.select_related("table")
    return entries.filter(user=user.pk).first() if user.pk else None


@register.simple_tag
def daily_streak(user: User) -> Streak:
    return streak_of(user)


@register.simple_tag
def challenges_among_friends(user: AnyUser, *, only_open: bool = False) -> list[Challenge]:
    own = players.among_friends_of(user) if user.pk else Challenge.objects.none()
    if not only_open:
        return list(own[:MOST_ON_A_PROFILE])
    # A game that goes on is listed under "Your games".
    playing = Entry.objects.filter(user=user.pk or 0, outcome="").values("challenge")
    current = own.filter(open_until__gt=timezone.now()).exclude(pk__in=playing)
    return list(current[:MOST_ON_THE_FRONT_PAGE])


@register.filter
def as_table(challenge: Challenge) -> Table:
    """Never saved: it describes the game that each player gets."""
    return Table(seat_count=2, rules=write_rules(challenge.rules), **playing.LENGTH._asdict())


@register.filter
def challenge_of(table: Table) -> Challenge | None:
    return getattr(table.deal_set, "challenge", None)


@register.simple_tag
def result_at(table: Table, challenge: Challenge, user: AnyUser) -> dict[str, Any]:
    """Empty unless this table's game is the user's attempt, and is over."""
    entry = own_entry(challenge, user)
    if not (entry and entry.outcome and entry.table_id == table.pk):
        return {}
    board = Board(challenge)
    return {"entry": entry, "place": board.place_of(entry), "size": board.size}


@register.filter
def practice_margin(table: Table) -> str:
    """Empty for a game that was not played out."""
    seats = list(table.seats.all())
    is_played_out = all(seat.place and not seat.exit for seat in seats)
    return wording.with_sign(results.margin_at(seats)) if is_played_out else ""


@register.filter
def margin_in(entry: Entry, number: int) -> int | None:
    return dict(enumerate(entry.round_margins, start=1)).get(number)
