"""How long computers pause before a turn. The slowest pace among a table's people counts."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.announcements import revise
from games.models import Seat

PACES = {"slow": 2.5, "normal": 1, "fast": 0.25}
"""Times the site's own pause."""
NAMES = {
    "slow": pgettext_lazy("the computers' pace", "Slow"),
    "normal": pgettext_lazy("the computers' pace", "Normal"),
    "fast": pgettext_lazy("the computers' pace", "Fast"),
}


def pause_for(paces: Iterable[str]) -> timedelta:
    times = max((PACES[each] for each in paces), default=1)
    return timedelta(milliseconds=settings.CHINCHON_COMPUTER_PAUSE_MS) * times


def pause_at(seats: Iterable[Seat]) -> timedelta:
    return pause_for(seat.user.computer_pace for seat in seats if seat.user)


@transaction.atomic
def choose(table_id: int, user: User, pace: str) -> None:
    User.objects.filter(pk=user.pk).update(computer_pace=pace)
    revise(table_id)
