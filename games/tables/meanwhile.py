"""While their table fills, a player can play the computer, wait to be called, or move."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.push.outbox import Kind
from accounts.refusals import Refusal
from games.engine.lengths import Length
from games.models import Table, kinds
from games.play import pauses
from games.tables import invitees, seating
from games.tables.lock import changing
from games.wording import refusals

ON_CALL_FOR = timedelta(minutes=30)
PRACTICE_LENGTH = Length.of_match(3)
"""Against the computer, until the player chooses another."""


class NoticeOff(Refusal):
    code = "notice_off"
    sentence = _("You have turned this kind of notice off. Turn it on under “Notices” in the menu.")


def go_on_call(table: Table, user: User) -> None:
    """The seat is kept while the player is gone from the site, and a notice calls them."""
    if Kind.SAT_DOWN in user.notices_off:
        raise NoticeOff
    with changing(table.pk) as table:
        if not table.is_waiting:
            raise refusals.AlreadyStarted
        if not table.seats.filter(user=user).update(on_call_until=timezone.now() + ON_CALL_FOR):
            raise refusals.NotSeated


def practise(waiting: Table, user: User, **options: Any) -> Table:
    """Gives a game against the computer beside the waiting table: the last one, if it goes on."""
    with changing(waiting.pk):
        if (
            table := seating.unfinished_tables(user)
            .filter(kind=kinds.Kind.PRACTICE, paused_at=None)
            .first()
        ):
            return table
        return seating.open_table(user, aside=True, **options)


def waits_alone(table: Table, user: User) -> bool:
    """Whether nobody would miss this table of the user's."""
    if not (table.is_waiting and table.is_public) or table.policy.is_assigned:
        return False
    has_company = table.seats.exclude(user=user).exclude(user=None).exists()
    return not (has_company or (invitees.welcome() & invitees.at(table)).exists())


def move_to(table: Table, user: User) -> Table:
    """Pauses the user's practice and closes the table where they wait alone, if they get a seat.

    Gives their own table instead if this one's host has just moved there.
    """
    with seating.moving_to(table, user) as table:
        pauses.pause_practice([user.pk])
        own = seating.active_table(user)
        if own and own.seats.filter(user=table.host_id or 0).exists():
            return own
        seating.take_seat(table, user, leave_other=bool(own and waits_alone(own, user)))
        return table
