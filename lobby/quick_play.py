"""Quick play: the best open table, or a new one."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Lock, User
from accounts.presence import online_among
from accounts.refusals import Refusal
from games.engine.house_rules import may_be_rated, rules_with
from games.engine.storing import write_rules
from games.models import Seat, Table
from games.tables import invitees, seating
from games.tables.access import ratings_of
from games.wording.refusals import SeatedElsewhere
from lobby.listing.contents import open_tables

USUAL: dict[str, Any] = {"seat_count": 2, "limit": 100, "seconds": 60}


@transaction.atomic
def quick_play(user: User, wishes: dict[str, Any], *, leave_other: bool = False) -> Table:
    # One at a time, so that of two who come together the second finds the first one's table.
    Lock.take("quick play")
    seated = seating.active_table(user)
    if seated and seated.is_waiting and _fits(seated, wishes):
        return seated
    leave_other = leave_other or bool(seated and _is_missed_by_nobody(seated, user))
    if seated and not leave_other:
        raise SeatedElsewhere(seated)
    for table in _best_first([each for each in open_tables() if _fits(each, wishes)], user):
        with suppress(Refusal):
            seating.take_seat(table, user, leave_other=leave_other)
            return table
    options = USUAL | wishes
    rules = rules_with(options.pop("preset", "standard"), {})
    options |= {"rules": write_rules(rules), "rated": may_be_rated(rules, options["seat_count"])}
    return seating.open_table(user, leave_other=leave_other, **options)


def _fits(table: Table, wishes: dict[str, Any]) -> bool:
    return table.is_public and all(getattr(table, name) == wish for name, wish in wishes.items())


def _is_missed_by_nobody(table: Table, user: User) -> bool:
    has_company = table.seats.exclude(user=user).exists()
    is_awaited = (invitees.welcome() & invitees.at(table)).exists()
    return table.is_waiting and table.is_public and not (has_company or is_awaited)


def _best_first(tables: list[Table], user: User) -> list[Table]:
    """A host who is at the table comes first, and one who cannot be called is left out."""
    away = Seat.objects.filter(table__in=tables, user=F("table__host"), away_since__isnull=False)
    absent = set(away.values_list("user_id", flat=True))
    # A seat has no nonce while its player is still on the way to the new table.
    left = away.exclude(nonce=None).exclude(on_call_until__gt=timezone.now())
    gone = set(left.values_list("user_id", flat=True)) - online_among(absent)
    ratings = ratings_of([user.pk, *(table.host_id or 0 for table in tables)])

    def rank(table: Table) -> tuple[bool, int, int]:
        gap = ratings[user.pk, table.rating_kind] - ratings[table.host_id or 0, table.rating_kind]
        return table.host_id in absent, table.seat_count - vars(table)["taken"], abs(gap)

    return sorted((table for table in tables if table.host_id not in gone), key=rank)
