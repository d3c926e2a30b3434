"""Inviting a player to a table, by name or by link."""

from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts import relations
from accounts.models import User
from accounts.push import outbox
from accounts.refusals import Refusal
from broadcast.nudges import Topic, nudge
from games.models import Admission, Seat, Table
from games.tables import access, bot_seats, invitees, notices, seating
from games.tables.lock import changing
from games.wording import refusals
from lobby.models import Invitation

LIFETIME = timedelta(minutes=10)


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
    """Those that can still be accepted. Every count and every pop-up comes from here."""
    seats = Seat.objects.filter(table=OuterRef("table"))
    # The host's entry stops holding a seat when its player sits down, by whatever way.
    awaited = Admission.objects.filter(
        Q(holds_a_seat=True) | Q(by_host=False),
        gathering=OuterRef("table__gathering"),
        user=OuterRef("recipient"),
        removed=False,
    )
    return Invitation.objects.filter(
        Exists(awaited),
        Exists(seats.filter(user=OuterRef("sender"))),
        ~Exists(seats.filter(user=OuterRef("recipient"))),
        status=Invitation.Status.OPEN,
        expires_at__gt=timezone.now(),
        table__status=Table.Status.WAITING,
    )


def not_taken_up(table: Table, sender: User) -> list[Invitation]:
    """The sender's latest invitation to each player who has not come to the table."""
    sent = table.invitations.filter(sender=sender).exclude(recipient__seats__table=table)
    sent = sent.annotate(is_open=Exists(unanswered().filter(pk=OuterRef("pk"))))
    latest = {each.recipient_id: each for each in sent.select_related("recipient").order_by("pk")}
    untold = (Invitation.Status.ACCEPTED, Invitation.Status.WITHDRAWN)
    return [each for each in latest.values() if each.status not in untold]


def may_invite(table: Table, user: User) -> bool:
    """At a private table only the host may invite."""
    return table.is_waiting and (
        table.host_id == user.pk or (table.is_public and table.seats.filter(user=user).exists())
    )


def invite(table: Table, sender: User, recipient: User) -> None:
    with changing(table.pk) as table:
        _require_the_right(table, sender)
        if obstacle := obstacles(sender, table, [recipient]).get(recipient.pk):
            raise obstacle
        until = timezone.now() + LIFETIME
        made = table.invitations.create(sender=sender, recipient=recipient, expires_at=until)
        invitees.add(table, recipient, until, by_host=sender.pk == table.host_id)
        nudge(Topic.INVITATIONS, recipient.pk, sender.pk)
        text = format_lazy(_("{name} invites you to play."), name=sender.name)
        notices.tell([recipient.pk], table, outbox.Kind.INVITATION, made.pk, text, reverse("lobby"))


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
    nudge(Topic.INVITATIONS, invitation.recipient_id, invitation.sender_id)


def end(invitation: Invitation, status: Invitation.Status) -> None:
    """Declines or withdraws it, unless it has just been accepted."""
    with changing(invitation.table_id) as table:
        if unanswered().filter(pk=invitation.pk).update(status=status):
            by_host = invitation.sender_id == table.host_id
            invitees.drop(table, invitation.recipient_id, by_host=by_host)
            outbox.withdraw(table.code, invitation.recipient_id)
    nudge(Topic.INVITATIONS, invitation.recipient_id, invitation.sender_id)


def release(user: User) -> None:
    """For somebody who is banned or deleted: ends their invitations, and frees what those hold."""
    for invitation in unanswered().filter(Q(sender=user) | Q(recipient=user)):
        end(invitation, Invitation.Status.LAPSED)


def _require_the_right(table: Table, user: User) -> None:
    if not table.is_waiting:
        raise refusals.AlreadyStarted
    if not may_invite(table, user):
        raise refusals.NotTheHost


def invitable(sender: User, players: Sequence[User]) -> set[int]:
    """Whom the sender can invite now: to their waiting table, or else to a new one."""
    table = seating.active_table(sender)
    if table and not table.is_waiting:
        # A game against computers is easily given up; one with people is not to be left.
        if table.seats.exclude(user=sender).exclude(user=None).exists():
            return set()
        table = None
    if table and not may_invite(table, sender):
        return set()
    return {player.pk for player in players} - obstacles(sender, table, players).keys()


def obstacles(sender: User, table: Table | None, players: Sequence[User]) -> dict[int, Refusal]:
    """Why each of these players cannot be invited. `table` is None for one not yet opened."""
    seated = list(table.seats.values_list("user", flat=True)) if table else [sender.pk]
    shut_out = _shut_out(sender, table, seated, players)
    friends = relations.friend_ids(sender)
    still_open = list(unanswered().filter(sender=sender).values_list("recipient", flat=True))
    recent = sender.invitations_sent.filter(expires_at__gt=timezone.now())
    unaccepted = list(recent.exclude(status=Invitation.Status.ACCEPTED))

    def obstacle(player: User) -> Refusal | None:
        answers = [each.status for each in unaccepted if each.recipient_id == player.pk]
        is_pestered = relations.is_pestering([each == "declined" for each in answers])
        reasons = {
            SitsHereAlready: player.pk in seated,
            relations.Unreachable: player.pk in shut_out,
            FriendsOnly: player.invitations_from_friends_only and player.pk not in friends,
            InvitedAlready: player.pk in still_open or is_pestered,
            TooManyInvitations: len(still_open) >= settings.CHINCHON_OPEN_REQUESTS,
            refusals.TableFull: table and len(seated) >= table.seat_count,
        }
        found: Refusal | None = next((each() for each, holds in reasons.items() if holds), None)
        if player.is_bot and not found:
            return bot_seats.obstacle_to_inviting(player, sender, table, seated)
        return found

    return {player.pk: found for player in players if (found := obstacle(player))}


def _shut_out(
    sender: User, table: Table | None, seated: Sequence[int | None], players: Sequence[User]
) -> set[int]:
    """Those who would be refused the seat."""
    shut_out = {each for pair in relations.blocks_of(seated) for each in pair}
    is_public = table and table.is_public
    shut_out |= {each.pk for each in players if each.is_banned or (is_public and each.is_barred)}
    # The host's invitation undoes a removal from the table, but not one from the club.
    verdicts = invitees.verdicts(table, [each.pk for each in players]) if table else {}
    shut_out.update(pk for pk, each in verdicts.items() if type(each) is refusals.NotInTheClub)
    if table and table.host_id != sender.pk:
        shut_out.update(pk for pk, each in verdicts.items() if isinstance(each, refusals.Removed))
        ratings = access.ratings_of([each.pk for each in players])
        shut_out.update(
            each.pk
            for each in players
            if not access.is_in_range(ratings[each.pk, table.rating_kind], table)
        )
    return shut_out
