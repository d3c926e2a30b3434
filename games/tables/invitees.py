"""Who is admitted to a table's gathering, and which seats are held for them."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.models.sanctions import FOR_GOOD
from accounts.refusals import Refusal
from broadcast.nudges import Topic, nudge
from games.models import Admission, Table
from games.models.tables import new_code
from games.tables import groups
from games.tables.groups import Standing
from games.wording import refusals

PUBLIC_LINK_LIFETIME = timedelta(minutes=30)

Verdict = bool | Refusal | None
"""True for somebody whom the host or the club admits, False for another player's invitee, and
None for somebody who has no admission."""


def welcome() -> QuerySet[Admission]:
    return Admission.objects.filter(removed=False, until__gt=timezone.now())


def holds() -> QuerySet[Admission]:
    return welcome().filter(holds_a_seat=True)


def at(table: Table) -> QuerySet[Admission]:
    return Admission.objects.filter(gathering=table.gathering_id)


def verdicts(table: Table, user_ids: Collection[int]) -> dict[int, Verdict]:
    """Worked out each time, so that a right ends with the membership that it rests on."""
    entries = {each.user_id: each for each in at(table).filter(user__in=user_ids)}
    group = groups.of_table(table)
    standings = group.standings(user_ids) if group else {}

    def verdict(entry: Admission | None, standing: Standing | None) -> Verdict:
        if standing is Standing.SHUT_OUT:
            return refusals.NotInTheClub()
        if entry and entry.removed:
            return refusals.Removed()
        if standing is Standing.MEMBER:
            return True
        if entry and entry.until > timezone.now():
            return entry.by_host
        return refusals.NotAVisitor() if standing else None

    return {pk: verdict(entries.get(pk), standings.get(pk)) for pk in user_ids}


def verdict_on(table: Table, user_id: int) -> Verdict:
    return verdicts(table, [user_id])[user_id]


def add(table: Table, user: User, until: datetime, *, by_host: bool) -> None:
    """Only the host's invitation holds a seat, and another player's does not replace it."""
    if by_host or not (at(table) & welcome()).filter(user=user, by_host=True).exists():
        entry = {"until": until, "by_host": by_host, "holds_a_seat": by_host, "removed": False}
        _put(table, user, entry)


def note_seated(table: Table, user: User, *, by_link: bool) -> None:
    """Whoever was let into a private gathering belongs to it from then on."""
    entry: dict[str, object] = {"holds_a_seat": False}
    if by_link or not table.is_public:
        entry["until"] = _link_end(table)
    if by_link:
        _put(table, user, entry | {"by_host": True})
    else:
        at(table).filter(user=user).update(**entry)


def drop(table: Table, user_id: int, *, by_host: bool) -> None:
    at(table).filter(user=user_id, by_host=by_host, removed=False).delete()


def turn_out(table: Table, user: User) -> None:
    _put(table, user, {"until": timezone.now(), "removed": True})


def _put(table: Table, user: User, entry: dict[str, object]) -> None:
    Admission.objects.update_or_create(gathering_id=table.gathering_id, user=user, defaults=entry)


def link_of(table: Table) -> Admission | None:
    return (at(table) & welcome()).filter(user=None).order_by("pk").first()


def make_link(table: Table) -> Admission:
    # At a table for friends it would keep them from the seats that the lobby offers.
    holds_a_seat = table.access != Table.Access.FRIENDS
    return link_of(table) or Admission.objects.create(
        gathering_id=table.gathering_id,
        token=new_code(),
        until=_link_end(table),
        by_host=True,
        holds_a_seat=holds_a_seat,
    )


def _link_end(table: Table) -> datetime:
    """A private link ends with its gathering: see `games.gatherings.links`."""
    return timezone.now() + PUBLIC_LINK_LIFETIME if table.is_public else FOR_GOOD


def withdraw(admissions: QuerySet[Admission]) -> None:
    # The rows stay, so that an old link still leads the gathering's own people to their seats.
    (admissions & welcome()).update(until=timezone.now(), holds_a_seat=False)


def nudge_invitees(table: Table) -> None:
    """Has their pages take away an invitation that can no longer be accepted."""
    nudge(Topic.INVITATIONS, *at(table).values_list("user_id", flat=True))
