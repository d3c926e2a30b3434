"""Blocking a player, which also ends the invitations and the waiting table that the two share."""

from django.db.models import Q

from accounts import relations
from accounts.models import User
from games.announcements import revise_series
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
    # They may still be talking at the table of a game that is over.
    revise_series(rematches.last_series_of([user.pk, other.pk]))


def _part_at(table: Table, user: User, other: User) -> None:
    with changing(table.pk) as table:
        seats = {seat.user_id: seat for seat in table.seats.all()}
        if (
            table.is_waiting
            and not table.policy.is_assigned
            and {user.pk, other.pk} <= seats.keys()
        ):
            seating.free_seat(table, seats[other.pk if table.host_id == user.pk else user.pk])
        invitees.nudge_invitees(table)
