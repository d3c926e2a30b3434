"""A guest who comes back in another browser asks for their seat, and the host hands it back."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import guest_names, relations, sanctions
from accounts.models import AnyUser, Sanction, User
from accounts.refusals import Refusal
from broadcast.nudges import Topic, nudge
from games.guests.keeping_games import move_games
from games.models import Seat, SeatClaim, Table
from games.play.results import nudge_players
from games.tables import rematches, seating
from games.tables.lock import changing
from games.wording import refusals


class NoSuchSeat(Refusal):
    code = "no_such_seat"
    sentence = _("That seat can no longer be asked for.")


class ClaimRefused(Refusal):
    code = "claim_refused"
    sentence = _("The players did not hand you that seat.")


def claimable(table: Table) -> QuerySet[Seat]:
    """A member gets their seat back by logging in."""
    return table.seats.in_play().filter(user__is_guest=True).select_related("user")


def recent() -> QuerySet[SeatClaim]:
    return SeatClaim.objects.filter(
        made_at__gt=timezone.now() - SeatClaim.LIFETIME, seat__active=True
    )


def claim_of(user: AnyUser, table: Table) -> SeatClaim | None:
    claims = recent().filter(claimant=user.pk or 0, seat__table=table)
    return claims.select_related("seat__user").first()


def to_answer(user: User) -> QuerySet[SeatClaim]:
    """The host answers, or the seat's own player. While the host cannot, any player does."""
    hosts = Seat.objects.filter(table=OuterRef("seat__table"), user=F("table__host"))
    host_is_here = Exists(hosts.filter(away_since=None).exclude(pk=OuterRef("seat")))
    at_own_tables = recent().filter(refused=False, seat__table__seats__user=user)
    return at_own_tables.filter(Q(seat__table__host=user) | Q(seat__user=user) | ~host_is_here)


def ask(table: Table, seat_id: int, user: User, *, leave_other: bool) -> None:
    with seating.moving_to(table, user) as table:
        seated = table.seats.values_list("user", flat=True)
        is_turned_out = table.admissions.filter(user=user, removed=True).exists()
        if is_turned_out or relations.is_blocked(user, seated):
            raise refusals.NotYourTable
        if (earlier := claim_of(user, table)) and earlier.refused:
            raise ClaimRefused
        if not (seat := claimable(table).filter(pk=seat_id).first()):
            raise NoSuchSeat
        if other := seating.active_table(user):
            if not leave_other:
                raise refusals.SeatedElsewhere(other)
            seating.leave_table(other, user)
        asked = {"seat": seat, "made_at": timezone.now(), "refused": False}
        SeatClaim.objects.update_or_create(claimant=user, defaults=asked)
        nudge_players(table.pk)


def withdraw(table: Table, user: User) -> None:
    SeatClaim.objects.filter(claimant=user, seat__table=table, refused=False).delete()
    nudge_players(table.pk)


def answer(claim: SeatClaim, *, hands_back: bool) -> None:
    """Only the seats of this table and its rematches move, not the guest's other games."""
    with changing(claim.seat.table_id) as table:
        unanswered = SeatClaim.objects.filter(pk=claim.pk, refused=False)
        heir, seat = claim.claimant, claimable(table).filter(pk=claim.seat_id).first()
        if not (seat and seat.user and unanswered.exists()):
            return
        if hands_back:
            if seating.active_table(heir):
                raise NoSuchSeat
            seat.claims.all().delete()
            inherit_name(seat.user, heir)
            move_games(seat.user, heir, rematches.series_of([table.series_id]))
        else:
            unanswered.update(refused=True)
        nudge(Topic.SEATS, heir.pk)
        nudge_players(table.pk)


def inherit_name(guest: User, heir: User) -> None:
    """And the avatar, and a mute, which another browser must not end."""
    if heir.is_guest:
        guest_names.give_name(heir, guest.guest_name, language="")
        User.objects.filter(pk=heir.pk).update(avatar=guest.avatar)
    if guest.is_muted:
        sanctions.impose(heir, Sanction.Kind.MUTE, until=guest.muted_until)
