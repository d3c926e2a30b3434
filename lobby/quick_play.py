"""Quick play: the best open table, or a new one."""

from contextlib import suppress
from typing import Any

from django.db import transaction

from accounts.models import Lock, User
from accounts.refusals import Refusal
from games import seating
from games.models import Table
from games.ranking.skill import Skill
from games.refusals import SeatedElsewhere
from lobby.listing import open_tables

USUAL: dict[str, Any] = {"seat_count": 2, "limit": 100, "seconds": 60}


@transaction.atomic
def quick_play(user: User, wishes: dict[str, Any], *, leave_other: bool = False) -> Table:
    # One at a time, so that of two who come together the second finds the first one's table.
    Lock.take("quick play")
    seated = seating.active_table(user)
    if seated and seated.is_waiting and seated.is_public:
        return seated
    if seated and not leave_other:
        raise SeatedElsewhere(seated)
    own = _ratings(user)
    fitting = [
        table
        for table in open_tables()
        if table.is_public and all(getattr(table, name) == wish for name, wish in wishes.items())
    ]

    def wait_then_gap(table: Table) -> tuple[int, float]:
        kind = table.rating_kind
        return table.seat_count - vars(table)["taken"], abs(own[kind] - _ratings(table.host)[kind])

    for table in sorted(fitting, key=wait_then_gap):
        with suppress(Refusal):
            seating.take_seat(table, user, leave_other=leave_other)
            return table
    return seating.open_table(user, leave_other=leave_other, rated=True, **USUAL | wishes)


def _ratings(user: User) -> dict[str, float]:
    known = {rating.kind: rating.mu for rating in user.ratings.all()}
    return dict.fromkeys(("long", "short"), Skill().mu) | known
