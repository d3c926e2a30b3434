"""What the lobby's pages and the table's show of challenges, without knowing of them."""

from typing import Any

from django import template

from accounts.models import AnyUser, User
from competitions.challenges import making, results, wording
from competitions.challenges.boards import Board
from competitions.challenges.streaks import Streak, streak_of
from competitions.models import Challenge, Entry
from competitions.views.challenge_board import own_entry
from games.models import Table

register = template.Library()
register.filter(wording.with_sign)
register.filter(wording.result_in_words)


@register.simple_tag
def todays_entry(user: AnyUser) -> Entry | None:
    entries = Entry.objects.filter(challenge__day=making.today()).select_related("table")
    return entries.filter(user=user.pk).first() if user.pk else None


@register.simple_tag
def daily_streak(user: User) -> Streak:
    return streak_of(user, making.today())


@register.filter
def challenge_of(table: Table) -> Challenge | None:
    if not table.policy.shares_deals:
        return None
    return Challenge.objects.filter(deal_set=table.deal_set_id).select_related("creator").first()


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
