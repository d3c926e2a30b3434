"""Joining and leaving a club, and what its admins do about its people."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts import guest_names, relations
from accounts.models import AnyUser, Block, User
from competitions.clubs import club_tables, refusals
from competitions.clubs.lock import changing_club
from competitions.models import Club, Membership
from competitions.tournaments import entering
from games.announcements import revise_gatherings
from games.guests.transfers import Transfer
from games.models import Admission
from games.tables import rematches, seating

State = Membership.State
MOST_CLUBS = 20
MOST_MEMBERS = 500


def membership_of(user: AnyUser, club: Club) -> Membership | None:
    return club.memberships.filter(user=user.pk or 0).first()


def require_admin(user: AnyUser, club: Club) -> None:
    if not club.admins.filter(user=user.pk or 0).exists():
        raise refusals.NotAnAdmin


def has_room_for_a_club(user: User) -> bool:
    return user.memberships.exclude(state=State.REFUSED).count() < MOST_CLUBS


def require_room_for_a_club(user: User) -> None:
    if not has_room_for_a_club(user):
        raise refusals.TooManyClubs(most=MOST_CLUBS)


def _blocked_admins(club: Club, user: AnyUser) -> tuple[int, int]:
    """How many of the admins are in a block with the user, and how many admins there are."""
    admins = set(club.admins.values_list("user", flat=True))
    return len(admins.intersection(set().union(*relations.blocks_of([user.pk])))), len(admins)


def is_kept_out(club: Club, user: AnyUser, own: Membership | None) -> bool:
    """Also by a block with every admin, which would leave nobody to answer."""
    if own and own.state != State.ASKED:
        return own.state == State.REFUSED
    blocked, admins = _blocked_admins(club, user)
    return blocked == admins


def must_ask(club: Club, user: AnyUser) -> bool:
    return club.needs_approval or _blocked_admins(club, user)[0] > 0


def join(club: Club, user: User) -> Membership:
    with changing_club(club.pk) as club:
        own = membership_of(user, club)
        if is_kept_out(club, user, own):
            raise refusals.ShutOut
        if own:
            return own
        require_room_for_a_club(user)
        if club.memberships.filter(state__in=[State.MEMBER, State.ASKED]).count() >= MOST_MEMBERS:
            raise refusals.ClubIsFull
        if user.guest_name:
            guest_names.require_free(user.guest_name, club_tables.circle_of(club).people, user)
        state = State.ASKED if must_ask(club, user) else State.MEMBER
        return club.memberships.create(user=user, state=state)


def to_answer(admin: User) -> QuerySet[Membership]:
    run = admin.memberships.filter(state=State.MEMBER, is_admin=True).values("club")
    either_way = Q(blocker=admin, blocked=OuterRef("user")) | Q(
        blocked=admin, blocker=OuterRef("user")
    )
    asking = Membership.objects.filter(club__in=run, state=State.ASKED)
    return asking.filter(~Exists(Block.objects.filter(either_way)))


def let_in(membership: Membership) -> None:
    """The caller holds the club's lock, as for the other changes to a membership."""
    if not membership.is_member:
        membership.state = State.LISTED if membership.user.is_only_a_name else State.MEMBER
        membership.save()
        _admissions_of(membership).delete()


def shut_out(membership: Membership) -> None:
    membership.state, membership.is_admin = State.REFUSED, False
    membership.save()
    _after_leaving(membership)


def _admissions_of(membership: Membership) -> QuerySet[Admission]:
    return membership.user.admissions.filter(gathering__in=membership.club.gatherings)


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
    """A club always has an admin, or it ends."""
    club = gone.club
    _admissions_of(gone).filter(removed=False).delete()
    end_rights(club, gone.user)
    if not _keep_an_admin(club):
        club.delete()


def end_rights(club: Club, user: User) -> None:
    """Frees what somebody who is no member still holds. Their running game goes on."""
    entering.take_out_of_club(club, user)
    for table in club.tables.live().order_by("pk"):
        seating.unseat_if_unwelcome(table, user)
    revise_gatherings(rematches.last_gatherings_of([user.pk]))


def _keep_an_admin(club: Club) -> bool:
    eldest = club.members.order_by("-is_admin", "user__is_guest", "since", "pk").first()
    if eldest:
        make_admin(eldest)
    return eldest is not None


def move_memberships(memberships: QuerySet[Membership], transfer: Transfer) -> None:
    """One who has two keeps the better, but a removal holds under either name."""
    within = transfer.within("club__gathering_links__gathering")
    for club in Club.objects.filter(pk__in=memberships.filter(within).values("club")).order_by(
        "pk"
    ):
        with changing_club(club.pk):
            guests, heirs = memberships.get(club=club), membership_of(transfer.heir, club)
            if guests.state == State.LISTED:
                guests.state = State.MEMBER
            if heirs:
                by_weight = (State.REFUSED, State.MEMBER, State.ASKED)
                guests.state = min(guests.state, heirs.state, key=by_weight.index)
                guests.is_admin = guests.is_member and (guests.is_admin or heirs.is_admin)
                guests.since = min(guests.since, heirs.since)
                heirs.delete()
            guests.user = transfer.heir
            guests.save()
            if not _keep_an_admin(club):
                club.delete()
