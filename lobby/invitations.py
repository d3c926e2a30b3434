"""Inviting a player to a table, by name or by link."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import relations
from accounts.live.nudges import nudge
from accounts.models import User
from accounts.refusals import Refusal
from games import guest_list, refusals, seating
from games.attendance import changing
from games.models import Guest, Table
from lobby.models import Invitation

LASTS = timedelta(minutes=10)
# Unaccepted invitations from one player to another, whatever the table, in the time that one lasts.
MOST_TO_ONE_PLAYER = 2


class FriendsOnly(Refusal):
    code = "friends_only"
    sentence = _("This player takes invitations from friends only.")


class InvitedAlready(Refusal):
    code = "invited_already"
    sentence = _("You have just invited this player. Give them some time.")


class SitsHereAlready(Refusal):
    code = "sits_here_already"
    sentence = _("This player is already at the table.")


class TooManyInvitations(Refusal):
    code = "too_many_invitations"
    sentence = _("Too many of your invitations are unanswered.")


class NoLongerInvited(Refusal):
    code = "no_longer_invited"
    sentence = _("This invitation has expired or was withdrawn.")


def unanswered() -> QuerySet[Invitation]:
    return Invitation.objects.filter(
        status=Invitation.Status.OPEN,
        expires_at__gt=timezone.now(),
        table__status=Table.Status.WAITING,
    )


def not_taken_up(table: Table, sender: User) -> list[Invitation]:
    """The sender's latest invitation to each player who has not come to the table."""
    sent = table.invitations.filter(sender=sender).exclude(recipient__seats__table=table)
    latest = {each.recipient_id: each for each in sent.select_related("recipient").order_by("pk")}
    told = (Invitation.Status.OPEN, Invitation.Status.DECLINED)
    return [each for each in latest.values() if each.status in told]


def may_invite(table: Table, user: User) -> bool:
    """At a private table only the host chooses the company."""
    return table.is_waiting and (
        table.host_id == user.pk or (table.is_public and table.seats.filter(user=user).exists())
    )


def invite(table: Table, sender: User, recipient: User) -> None:
    with changing(table.pk) as table:
        _require_the_right(table, sender)
        _require_a_welcome_invitation(table, sender, recipient)
        until = timezone.now() + LASTS
        Invitation.objects.create(table=table, sender=sender, recipient=recipient, expires_at=until)
        guest_list.add(table, recipient, until, by_host=sender.pk == table.host_id)
        nudge(recipient.pk, sender.pk)


@transaction.atomic
def accept(invitation: Invitation, *, leave_other: bool) -> None:
    with seating.moving_to(invitation.table, invitation.recipient) as table:
        if table.seats.filter(user=invitation.recipient).exists():
            return
        if not table.is_waiting:
            raise refusals.AlreadyStarted if table.has_game else refusals.TableClosed
        if not unanswered().filter(pk=invitation.pk).update(status=Invitation.Status.ACCEPTED):
            raise NoLongerInvited
        seating.take_seat(table, invitation.recipient, leave_other=leave_other)
    nudge(invitation.recipient_id, invitation.sender_id)


def end(invitation: Invitation, status: Invitation.Status) -> None:
    """Declines or withdraws it, unless it has just been accepted."""
    with changing(invitation.table_id) as table:
        if unanswered().filter(pk=invitation.pk).update(status=status):
            by_host = invitation.sender_id == table.host_id
            guest_list.drop(table, invitation.recipient_id, by_host=by_host)
    nudge(invitation.recipient_id, invitation.sender_id)


def set_link(table: Table, user: User, *, is_wanted: bool) -> None:
    with changing(table.pk) as table:
        _require_the_right(table, user)
        if table.host_id != user.pk:
            raise refusals.NotTheHost
        if is_wanted:
            guest_list.make_link(table)
        else:
            guest_list.withdraw_link(table)


def link_with(token: str) -> Guest:
    link = guest_list.welcome().select_related("table__host").filter(token=token.lower()).first()
    if link is None:
        raise NoLongerInvited
    if not link.table.is_waiting:
        raise refusals.AlreadyStarted if link.table.has_game else refusals.TableClosed
    return link


@transaction.atomic
def join_by_link(token: str, user: User, *, leave_other: bool) -> Table:
    if seated := Table.objects.filter(guests__token=token.lower(), seats__user=user).first():
        return seated
    with seating.moving_to(link_with(token).table, user) as table:
        # Again, under the lock: it may have been withdrawn meanwhile.
        link = link_with(token)
        if table.guests.filter(user=user, removed=True).exists():
            raise refusals.NotYourTable
        if not table.seats.filter(user=user).exists():
            guest_list.add(table, user, link.until, by_host=True)
            table.guests.filter(pk=link.pk).update(holds_a_seat=False)
            seating.take_seat(table, user, leave_other=leave_other)
    return table


def _require_the_right(table: Table, user: User) -> None:
    if not table.is_waiting:
        raise refusals.AlreadyStarted
    if not may_invite(table, user):
        raise refusals.NotTheHost


def _require_a_welcome_invitation(table: Table, sender: User, recipient: User) -> None:
    seated = list(table.seats.values_list("user", flat=True))
    if recipient.pk in seated:
        raise SitsHereAlready
    was_removed = table.guests.filter(user=recipient, removed=True).exists()
    if relations.is_blocked(recipient, seated) or (was_removed and sender.pk != table.host_id):
        raise relations.Unreachable
    if recipient.invitations_from_friends_only and not relations.are_friends(
        sender.pk, recipient.pk
    ):
        raise FriendsOnly
    recent = sender.invitations_sent.filter(expires_at__gt=timezone.now())
    unaccepted = recent.filter(recipient=recipient).exclude(status=Invitation.Status.ACCEPTED)
    if unaccepted.filter(table=table).exists() or unaccepted.count() >= MOST_TO_ONE_PLAYER:
        raise InvitedAlready
    if recent.filter(status=Invitation.Status.OPEN).count() >= settings.CHINCHON_OPEN_REQUESTS:
        raise TooManyInvitations
