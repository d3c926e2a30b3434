"""Blocking a player, which also ends the invitations and the waiting table that the two share."""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import relations
from accounts.models import User
from broadcast.nudges import Topic, nudge
from games.announcements import revise_gatherings
from games.models import Table
from games.tables import invitees, rematches, seating
from games.tables.lock import changing
from lobby import invitations
from lobby.models import Invitation

Status = Invitation.Status


def block(user: User, other: User) -> None:
    relations.block(user, other)
    between = Q(sender=user, recipient=other) | Q(sender=other, recipient=user)
    for invitation in invitations.unanswered().filter(between):
        is_declined = invitation.recipient_id == user.pk
        invitations.end(invitation, Status.DECLINED if is_declined else Status.WITHDRAWN)
    # Both tables, since either player may be looking on at the other's.
    for own in {seating.active_table(user), seating.active_table(other)}:
        if own:
            _part_at(own, user, other)
    # A request to join a club is not shown to an admin who has blocked its sender.
    nudge(Topic.CLUBS, user.pk, other.pk)
    # They may still be talking at the table of a game that is over.
    revise_gatherings(rematches.last_gatherings_of([user.pk, other.pk]))


def question(user: User, other: User, *, is_friend: bool) -> str:
    """What the user is asked before blocking. Empty if a block would end nothing."""
    leaving = _who_gets_up(seating.active_table(user), user, other)
    effects = (
        is_friend and _("That also ends your friendship."),
        leaving == user and _("You then lose your own seat at this table."),
        leaving == other and _("They then lose their seat at your table."),
    )
    told = [each for each in effects if each]
    return " ".join([_("Block %(name)s?") % {"name": other.name}, *told]) if told else ""


def _who_gets_up(table: Table | None, user: User, other: User) -> User | None:
    """If the user blocks the other while both wait at this table."""
    if not (table and table.is_waiting) or table.policy.is_assigned:
        return None
    if table.seats.filter(user__in=[user, other]).count() < 2:
        return None
    return other if table.host_id == user.pk else user


def _part_at(table: Table, user: User, other: User) -> None:
    with changing(table.pk) as table:
        if leaving := _who_gets_up(table, user, other):
            seating.free_seat(table, table.seats.get(user=leaving))
        invitees.nudge_invitees(table)
