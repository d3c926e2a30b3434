"""Moving a guest's games into the account that the guest logs in to."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import guests
from accounts.models import User
from games.announcements import revise
from games.models import Game
from games.tables import seating


def after_login(request: HttpRequest, user: User, **kwargs: Any) -> None:
    guest = guests.take_former_guest(request)
    if guest and hand_over(guest, user):
        messages.success(request, _("The games that you played as a guest are in your account."))


@transaction.atomic
def hand_over(guest: User, member: User) -> int:
    """Gives the number of games. One that is running goes on, unless the member sits elsewhere."""
    if running := seating.active_table(guest):
        revise(running.pk)
        if seating.active_table(member):
            seating.leave_table(running, guest)
    # They are counted again, for the member. Nobody else was counted for them.
    games = Game.objects.filter(table__seats__user=guest).update(tally_number=None)
    guest.hosted_tables.update(host=member)
    guest.seats.update(user=member)
    guest.chat_lines.update(user=member)
    guest.delete()
    return games
