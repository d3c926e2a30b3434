"""Joining and leaving a club, and what its admins do about its people."""

from typing import Any

from django.db.models import Q, QuerySet

from accounts import guest_names
from accounts.models import AnyUser, User
from competitions.clubs import refusals
from competitions.clubs.lock import changing_club
from competitions.clubs.standings import tables_of
from competitions.models import Club, Membership
from games.guests import seat_claims
from games.guests.keeping_games import move_games
from games.models import Table
from games.tables import invitees, seating
from games.tables.lock import changing

State = Membership.State
MOST_CLUBS = 20
MOST_MEMBERS = 500


def membership_of(user: AnyUser, club: Club) -> Membership | None:
    return club.memberships.select_related("place_of__user").filter(user=user.pk or 0).first()


def require_admin(user: AnyUser, club: Club) -> None:
    if not club.members.filter(user=user.pk or 0, is_admin=True).exists():
        raise refusals.NotAnAdmin


def has_room_for_a_club(user: User) -> bool:
    return user.memberships.exclude(state=State.REFUSED).count() < MOST_CLUBS


def require_room_for_a_club(user: User) -> None:
    if not has_room_for_a_club(user):
        raise refusals.TooManyClubs(most=MOST_CLUBS)


def namesake(club: Club, name: str, user: AnyUser) -> Membership | None:
    """Another guest of the club who is called so."""
    others = club.members.filter(user__is_guest=True).exclude(user=user.pk or 0)
    alike = (
        each
        for each in others.select_related("user")
        if guest_names.are_alike(name, each.user.guest_name)
    )
    return next(alike, None)


def join(club: Club, user: User, place_of: Membership | None = None) -> Membership:
    """Only asks, if the club wants that or the user claims a guest's place."""
    with changing_club(club.pk) as club:
        if own := membership_of(user, club):
            if own.state == State.REFUSED:
                raise refusals.ShutOut
            return own
        require_room_for_a_club(user)
        if club.memberships.exclude(state=State.REFUSED).count() >= MOST_MEMBERS:
            raise refusals.ClubIsFull
        if not place_of and user.guest_name and (twin := namesake(club, user.guest_name, user)):
            raise guest_names.NameTaken(name=twin.user.guest_name)
        state = State.ASKED if place_of or club.needs_approval else State.MEMBER
        return club.memberships.create(user=user, state=state, place_of=place_of)


def to_answer(user: User) -> QuerySet[Membership]:
    """An admin answers every request. The claim to a plain member's place can also be answered
    by the host of a club's table, and any claim by the guest whose place it is.
    """
    own = user.memberships.filter(state=State.MEMBER)
    live = user.hosted_tables.filter(status__in=[Table.Status.WAITING, Table.Status.PLAYING])
    hosting = own.filter(
        Q(club__series__in=live.values("pk")) | Q(club__series__in=live.values("first_table"))
    )
    return Membership.objects.filter(
        Q(club__in=own.filter(is_admin=True).values("club"))
        | Q(club__in=hosting.values("club"), place_of__is_admin=False)
        | Q(place_of__user=user),
        state=State.ASKED,
    ).exclude(place_of__user__is_guest=False)


def let_in(membership: Membership) -> None:
    """The caller holds the club's lock, as for the other changes to a membership."""
    former = membership.place_of
    if former and not former.user.is_guest:
        # They have registered since, and a member comes back by logging in.
        membership.delete()
        return
    if former:
        seat_claims.inherit_name(former.user, membership.user)
        move_games(former.user, membership.user, tables_of(membership.club))
        membership.is_admin, membership.since = former.is_admin, former.since
    membership.state, membership.place_of = State.MEMBER, None
    membership.save()
    if former:
        former.delete()


def shut_out(membership: Membership) -> None:
    if membership.place_of_id:
        # They may still join under a name of their own.
        membership.delete()
        return
    membership.state, membership.is_admin = State.REFUSED, False
    membership.save()
    for table in tables_of(membership.club).filter(status=Table.Status.WAITING):
        with changing(table.pk) as table:
            invitees.turn_out(table, membership.user)
    _after_leaving(membership)


def make_admin(membership: Membership) -> None:
    membership.club.members.filter(pk=membership.pk).update(is_admin=True)


def hand_on(membership: Membership, admin: User) -> None:
    if membership.is_member and membership.user != admin:
        make_admin(membership)
        membership.club.members.filter(user=admin).update(is_admin=False)


def leave(club: Club, user: User) -> None:
    with changing_club(club.pk) as club:
        if own := club.memberships.exclude(state=State.REFUSED).filter(user=user).first():
            own.delete()
            _after_leaving(own)


def leave_all(user: User) -> None:
    for club in Club.objects.filter(memberships__user=user).order_by("pk"):
        leave(club, user)
    user.memberships.all().delete()


def _after_leaving(gone: Membership) -> None:
    """Frees their seat at a waiting table. A club always has an admin, or it ends."""
    club = gone.club
    for table in tables_of(club).filter(status=Table.Status.WAITING, seats__user=gone.user):
        seating.leave_table(table, gone.user, may_resign=False)
    eldest = club.members.order_by("-is_admin", "user__is_guest", "since", "pk").first()
    if eldest:
        make_admin(eldest)
    else:
        club.delete()


def follow_guest(guest: User, member: User, **kwargs: Any) -> None:
    """A guest who logs in stays in their clubs, and out of those that shut them out."""
    for place in guest.memberships.order_by("club"):
        with changing_club(place.club_id) as club:
            own = membership_of(member, club)
            if own is None:
                club.memberships.filter(pk=place.pk).update(user=member)
                continue
            if place.is_member and (own.state == State.ASKED or place.is_admin):
                own.state, own.place_of = State.MEMBER, None
                own.is_admin |= place.is_admin
                own.save()
            place.delete()
