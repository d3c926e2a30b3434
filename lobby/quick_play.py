"""Quick play: the best open table, or a new one."""

from contextlib import suppress
from typing import Any

from django.db import transaction

from accounts.models import Lock, User
from accounts.refusals import Refusal
from games.engine.house_rules import may_be_rated
from games.engine.rules import STANDARD
from games.engine.storing import write_rules
from games.models import Table
from games.play import pauses
from games.tables import meanwhile, seating
from games.wording.house_rules import unlike_at
from games.wording.refusals import SeatedElsewhere
from lobby import seekers

USUAL: dict[str, Any] = {"seat_count": 2, "limit": 100, "seconds": 60}


@transaction.atomic
def quick_play(
    user: User, wishes: dict[str, Any], *, leave_other: bool = False, make_way: bool = False
) -> Table:
    """`wishes` are fields of a table, with `Rules` as its `rules`. What is left out may be any."""
    # One at a time, so that of two who come together the second finds the first one's table.
    Lock.take("quick play")
    if make_way:
        pauses.pause_practice([user.pk])
    own = seating.active_table(user)
    is_alone = bool(own and meanwhile.waits_alone(own, user))
    suits = bool(own and own.is_waiting and _fits(own, wishes) and not own.bots_welcome)
    if own and suits and not is_alone:
        return own
    if own and not (is_alone or leave_other):
        raise SeatedElsewhere(own)
    for table in seekers.tables_for(user):
        if _fits(table, wishes):
            with suppress(Refusal):
                if is_alone:
                    return meanwhile.move_to(table, user)
                seating.take_seat(table, user, leave_other=leave_other)
                return table
    if own and suits:
        return own
    options = USUAL | wishes
    rules = options.get("rules", STANDARD)
    is_rated = wishes.get("rated", user.is_member) and may_be_rated(rules, options["seat_count"])
    options |= {"rules": write_rules(rules), "rated": is_rated}
    return seating.open_table(user, leave_other=leave_other or is_alone, **options)


def _fits(table: Table, wishes: dict[str, Any]) -> bool:
    def is_met(name: str, wish: Any) -> bool:
        return not unlike_at(table, wish) if name == "rules" else getattr(table, name) == wish

    return table.is_public and all(is_met(*wish) for wish in wishes.items())
