"""What a block means at tables."""

from django.db.models import Q

from accounts import relations
from accounts.models import User
from games import seating
from games.announcements import revise
from games.attendance import changing
from lobby import invitations
from lobby.models import Invitation


def block(user: User, other: User) -> None:
    relations.block(user, other)
    between = Q(sender=user, recipient=other) | Q(sender=other, recipient=user)
    for invitation in invitations.unanswered().filter(between):
        invitations.end(invitation, Invitation.Status.WITHDRAWN)
    if shared := seating.active_table(user):
        with changing(shared.pk) as table:
            seats = {seat.user_id: seat for seat in table.seats.all()}
            if table.is_waiting and {user.pk, other.pk} <= seats.keys():
                seating.free_seat(table, seats[other.pk if table.host_id == user.pk else user.pk])
    elif last := user.seats.exclude(started_at=None).order_by("-started_at").first():
        # They may still be talking at the table of a game that is over.
        revise(last.table_id)
