"""Coming to a gathering. Its link, "Rematch" and a club's button all lead through `come`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from accounts import avatars, guest_names
from accounts.models import AnyUser, User
from accounts.refusals import Refusal
from games.engine.rules import SEAT_COUNTS
from games.engine.storing import Json
from games.gatherings.circles import Circle, changing_circle
from games.models import Gathering, Table
from games.tables import invitees, rematches, seating
from games.tables.access import require_a_place, seat_of
from games.tables.groups import Group
from games.tables.rematches import Prospects
from games.wording import refusals

_KEPT_OPTIONS = (
    "seat_count",
    "limit",
    "rounds",
    "seconds",
    "access",
    "rated",
    "takeover",
    "watchable",
    "members_only",
    "bots_welcome",
    "rules",
    "min_rating",
    "max_rating",
)
_NOT_FOR_THEM = (refusals.TableFull, refusals.Removed, refusals.Blocked)


class Next(NamedTuple):
    table: Table
    """It is not stored if none waits yet."""
    computers: Sequence[str] = ()
    goes_on: bool = False
    """Whether it continues a game whose players are still there."""


def come(
    gathering: Gathering,
    user: User,
    *,
    leave_other: bool = False,
    by_link: bool = False,
    after: Table | None = None,
) -> Table:
    """Seats the user at the next table, which is opened if none waits.

    `after` is the game whose rematch they ask for.
    """
    with changing_circle(gathering) as circle:
        if own := circle.own_table(user, or_paused=by_link):
            return own
        if after:
            chosen = _rematch_of(after, user)
        else:
            _require_own_name(circle, user)
            chosen = next_table(circle, user, by_link=by_link)
        if by_link and user.is_guest and not user.seats.exists():
            _tell_apart(user, circle)
        # A member's right rests on the club alone, and ends with their membership.
        by_link = by_link and not circle.is_member(user)
        return _sit(circle, chosen, user, leave_other=leave_other, by_link=by_link)


def ask_for_rematch(table: Table, user: User, *, leave_other: bool = False) -> Table:
    table = Table.objects.select_related("gathering").get(pk=table.pk)
    if not seat_of(user, table.seats.all()):
        raise refusals.NotSeated
    if table.status != Table.Status.OVER:
        raise refusals.NotOver
    if not table.policy.has_rematch:
        raise refusals.NoRematch
    return come(table.gathering, user, leave_other=leave_other, after=table)


def open_another(gathering: Gathering, user: User, options: Json, *, leave_other: bool) -> Table:
    """For a club's member who wants other rules, whatever the others are playing."""
    with changing_circle(gathering) as circle:
        if not circle.is_member(user):
            raise refusals.NotInTheClub
        return _sit(circle, _planned(None, options), user, leave_other=leave_other, by_link=False)


def next_table(circle: Circle, user: AnyUser, *, by_link: bool) -> Next:
    """Where the user would sit. Raises the reason if nowhere."""
    first_refusal: Refusal | None = None
    is_turned_out = False
    for gathering_id in _liveliest_first(circle, user, by_link=by_link):
        prospects = rematches.prospects_of(gathering_id)
        chosen = _plan(gathering_id, prospects, circle.group)
        try:
            require_a_place(user, chosen.table, prospects.seated, has_link=by_link)
        except _NOT_FOR_THEM as refusal:
            first_refusal = first_refusal or refusal
            goes_on = bool(prospects.waiting or (prospects.last and prospects.last.is_running))
            is_turned_out |= goes_on and isinstance(refusal, refusals.Removed)
        else:
            return chosen
    # A table of their own, opened unasked, would draw the newcomers away from the others.
    if is_turned_out:
        raise refusals.Removed
    # A club has room for all: whoever finds no seat at its tables begins another gathering.
    if circle.group and circle.is_member(user):
        return _planned(None, circle.group.table_options)
    raise first_refusal or refusals.TableFull


def _liveliest_first(circle: Circle, user: AnyUser, *, by_link: bool) -> list[int]:
    """The link's own, those that wait, then those that play; or else the one that met last."""
    if not circle.group:
        return [circle.gathering.pk]
    going_on = circle.tables.live().filter(paused_at=None).order_by("pk")
    own = rematches.last_gatherings_of([user.pk] if user.pk else [])
    tables = sorted(going_on, key=lambda each: (not each.is_waiting, each.gathering_id not in own))
    tables.sort(key=lambda each: not (by_link and each.gathering_id == circle.gathering.pk))
    if lively := [each.gathering_id for each in tables if not each.policy.is_solo]:
        return list(dict.fromkeys(lively))
    idle = circle.gatherings.exclude(tables__in=going_on)
    latest = circle.tables.filter(gathering__in=idle).order_by("-pk").values_list("gathering")[:1]
    return [pk for (pk,) in latest or idle.values_list("pk")[:1]]


def _rematch_of(finished: Table, user: User) -> Next:
    prospects = rematches.prospects_of(finished.gathering_id)
    chosen = Next(prospects.waiting) if prospects.waiting else _like(finished)
    require_a_place(user, chosen.table, prospects.seated)
    if not prospects.is_offered_to(user.pk, after=finished, is_patient=True):
        raise refusals.NoRematch
    return chosen


def _plan(gathering_id: int, prospects: Prospects, group: Group | None) -> Next:
    """Like the last game while its players are around; else with room for whoever comes."""
    if prospects.waiting:
        return Next(prospects.waiting)
    last = prospects.last
    if last and prospects.is_on_offer and (last.is_running or not group):
        return _like(last)
    if group:
        return _planned(gathering_id, group.table_options)
    games = Table.objects.filter(gathering=gathering_id, game__isnull=False)
    if not (model := games.order_by("pk").last()):
        raise refusals.TableClosed
    room = {} if model.rated else {"seat_count": max(SEAT_COUNTS)}
    return _planned(gathering_id, _options_of(model) | room)


def _like(game: Table) -> Next:
    computers = list(game.seats.filter(user=None).values_list("level", flat=True))
    return _planned(game.gathering_id, _options_of(game) | {"computers": computers})._replace(
        goes_on=True
    )


def _options_of(table: Table) -> Json:
    return {name: getattr(table, name) for name in _KEPT_OPTIONS}


def _planned(gathering_id: int | None, options: Json) -> Next:
    fields: dict[str, Any] = {
        "access": Table.Access.INVITED,
        "gathering_id": gathering_id,
    } | options
    computers = fields.pop("computers", ())
    return Next(Table(is_rematch=gathering_id is not None, **fields), computers)


def _sit(circle: Circle, chosen: Next, user: User, *, leave_other: bool, by_link: bool) -> Table:
    table, group = chosen.table, circle.group
    if table.pk:
        seating.take_seat(table, user, leave_other=leave_other, by_link=by_link)
        return table
    gathering = group.add_gathering() if group and not table.is_rematch else table.gathering
    kept = rematches.prospects_of(gathering.pk).kept_for
    if table.is_public:
        # A public table's link and invitations are for that table alone.
        invitees.withdraw(gathering.admissions.all())
    if group and not kept:
        _begin_the_evening(gathering, user)
    people = len(kept | {user.pk})
    computers = chosen.computers[: max(SEAT_COUNTS) - people]
    table.seat_count = max(table.seat_count, people + len(computers))
    table = seating.open_table(
        user,
        gathering=gathering,
        is_rematch=table.is_rematch and gathering.tables.exists(),
        leave_other=leave_other,
        by_link=by_link,
        computers=computers,
        **_options_of(table),
    )
    if group and not (chosen.goes_on or table.policy.is_solo):
        group.tell_of_new_table(table, user)
    return table


def _begin_the_evening(gathering: Gathering, opener: User) -> None:
    """Any member hosts a club's table, so a host's removals do not outlast their evening."""
    gathering.host = opener
    gathering.save(update_fields=["host"])
    gathering.admissions.filter(removed=True).delete()


def _require_own_name(circle: Circle, user: User) -> None:
    if user.guest_name:
        guest_names.require_free(user.guest_name, circle.people, user)


def _tell_apart(newcomer: User, circle: Circle) -> None:
    """Their avatar was drawn by chance, and nobody has seen it yet."""
    taken = set(circle.people.exclude(pk=newcomer.pk).values_list("avatar", flat=True))
    if newcomer.avatar in taken:
        newcomer.avatar = avatars.any_avatar(besides=taken)
        User.objects.filter(pk=newcomer.pk).update(avatar=newcomer.avatar)
