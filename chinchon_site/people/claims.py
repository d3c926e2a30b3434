"""Confirming a claim, which moves only what the confirmer may vouch for."""

from contextlib import nullcontext, suppress

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import guest_names, nicknames
from accounts.models import User
from accounts.refusals import Refusal
from broadcast.nudges import Topic, nudge
from chinchon_site.people import person
from competitions.clubs.club_tables import club_of_gathering
from competitions.clubs.members import membership_of
from competitions.models import Club, Tournament
from competitions.tournaments.access import may_organise
from games.gatherings.circles import Circle, changing_circle
from games.guests import claims, naming
from games.guests.transfers import Transfer
from games.models import Claim, Gathering, Table
from games.tables import deal_sets, invitees


def to_answer(user: User) -> Claim | None:
    is_near = (
        Q(guest=user)
        | Q(gathering=None, guest__tournament_entries__tournament__organiser=user)
        | Q(gathering=None, guest__memberships__club__in=user.memberships.values("club"))
        | Q(gathering__host=user)
        | Q(gathering__in=user.seats.values("table__gathering"))
        | Q(gathering__of_club__club__in=user.memberships.values("club"))
    )
    near = Claim.current().filter(is_near, refused=False).select_related("guest", "gathering")
    return next(
        (claim for claim in near.distinct().order_by("pk") if may_answer(user, claim)), None
    )


def may_answer(user: User, claim: Claim) -> bool:
    # An organiser may confirm that a name on their own list is theirs.
    if claim.gathering and user.pk in (claim.guest_id, claim.claimant_id):
        return user.pk == claim.guest_id
    if claim.gathering is None:
        entered = Tournament.objects.filter(entries__user=claim.guest).select_related("club")
        return any(may_organise(user, tournament) for tournament in entered.order_by("-pk")[:1])
    tables = claims.current_tables(Circle.of(claim.gathering)).filter(seats__user=user)
    if club := club_of_gathering(claim.gathering.pk):
        return _vouches_for_club(user, club, claim.guest, list(tables.live()))
    if user.pk == claim.gathering.host_id:
        return True
    has_met = claim.gathering.tables.filter(seats__user=user).filter(seats__user=claim.guest)
    return has_met.exists() and any(_leads(user, table, claim.guest) for table in tables)


def _vouches_for_club(user: User, club: Club, guest: User, own_tables: list[Table]) -> bool:
    own = membership_of(user, club)
    if not (own and own.is_member):
        return False
    if own.is_admin:
        return True
    led = [table for table in own_tables if _leads(user, table, guest)]
    admins = list(club.admins.values_list("user", flat=True))
    if guest.pk not in admins:
        return bool(led)
    # Only when nobody else could: the club's one admin has lost her browser in mid-game.
    stranded = guest.seats.in_play().filter(table__in=led, away_since__isnull=False)
    return len(admins) == 1 and stranded.filter(table__status=Table.Status.PLAYING).exists()


def _leads(user: User, table: Table, guest: User) -> bool:
    """The host does. Any player stands in for one who is away, or whose own seat is claimed."""
    if isinstance(invitees.verdict_on(table, user.pk), Refusal):
        return False
    host_seat = table.seats.filter(user=table.host_id)
    if table.host_id in (user.pk, guest.pk):
        return table.host_id == user.pk or host_seat.exists()
    is_host_away = host_seat.filter(away_since__isnull=False).exists()
    is_shared = table.seats.filter(user=guest).exists()
    return table.status != Table.Status.OVER and is_shared and is_host_away


@transaction.atomic
def answer(claim_id: int, user: User, *, confirms: bool) -> None:
    """Does nothing if another player has just answered, or the user may not."""
    unanswered = Claim.current().filter(pk=claim_id, refused=False)
    if not (claim := unanswered.first()):
        return
    guest, heir = claim.guest, claim.claimant
    deal_sets.lock_players([guest, heir])
    with changing_circle(claim.gathering) if claim.gathering else nullcontext() as circle:
        if not (unanswered.filter(guest=guest).exists() and may_answer(user, claim)):
            return
        nudge(Topic.SEATS, user.pk, heir.pk)
        if circle:
            claims.tell_of(circle, guest)
        if confirms:
            _hand_back(circle, guest, heir)
        else:
            unanswered.update(refused=True, ends_at=timezone.now() + Claim.REFUSAL_LIFETIME)


def _hand_back(circle: Circle | None, guest: User, heir: User) -> None:
    if circle and guest not in claims.claimable(circle, [guest]):
        raise claims.NotClaimable
    # All that a listed name has lies in its club or its tournament.
    gatherings = _vouched_for(circle) if circle and not guest.is_only_a_name else None
    guest.claims_met.filter(Q() if gatherings is None else Q(gathering__in=gatherings)).delete()
    if heir.is_guest:
        _take_the_looks_of(guest, heir)
    person.transfer(Transfer(guest, heir, gatherings))


def _vouched_for(circle: Circle) -> list[int]:
    club = club_of_gathering(circle.gathering.pk)
    of_tournaments = Gathering.objects.filter(tables__meeting__tournament__club=club or 0)
    return [each.pk for each in (*circle.gatherings, *of_tournaments)]


def _take_the_looks_of(guest: User, heir: User) -> None:
    looks = {"avatar": guest.avatar, "lost_nickname": guest.lost_nickname}
    User.objects.filter(pk=heir.pk).update(**looks)
    name = guest.guest_name[: nicknames.LONGEST].strip()
    if not heir.guest_name:
        guest_names.give_name(heir, name, language="")
    # They keep the name that they have if somebody whom they know already has this one.
    with suppress(guest_names.NameTaken):
        naming.rename(heir, name, besides=guest)
