"""A guest who comes back in another browser says who they are. Somebody then confirms it."""

from collections.abc import Iterable

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import guest_names, guests, relations
from accounts.models import AnyUser, User
from accounts.refusals import Refusal
from broadcast.nudges import Topic, nudge
from games.gatherings.circles import Circle, changing_circle
from games.models import Claim, Gathering, Seat, Table
from games.models.tables import Tables
from games.tables import invitees, rematches
from games.wording import refusals


class NotClaimable(Refusal):
    code = "no_such_seat"
    sentence = _("That seat can no longer be asked for.")


class ClaimRefused(Refusal):
    code = "claim_refused"
    sentence = _("The others did not confirm that this is you.")


def current_tables(circle: Circle) -> Tables:
    """Those that go on, and the last game."""
    last = rematches.last_game(circle.gathering.pk)
    live = circle.tables.live()
    return circle.tables.filter(Q(pk__in=live) | Q(pk=last.pk if last else 0))


def seats_on_offer(circle: Circle) -> list[Seat]:
    """One for each guest. A member gets their seat back by logging in."""
    seats = Seat.objects.filter(table__in=current_tables(circle), user__is_guest=True)
    latest = {seat.user_id: seat for seat in seats.select_related("user").order_by("pk")}
    allowed = claimable(circle, (seat.user for seat in latest.values() if seat.user))
    return [seat for seat in latest.values() if seat.user in allowed]


def claimable(circle: Circle, people: Iterable[User]) -> list[User]:
    named = [each for each in people if each.guest_name and not each.is_banned]
    if circle.tables.filter(access=Table.Access.ANYONE).exists():
        # Nobody can vouch for a stranger, and a host could take their seat to see their cards.
        by_link = set(circle.gathering.admissions.values_list("user", flat=True))
        named = [each for each in named if each.pk in by_link]
    verdicts = invitees.verdicts(_any_table(circle), [each.pk for each in named])
    return [each for each in named if not _is_barred(verdicts[each.pk])]


def _any_table(circle: Circle) -> Table:
    return Table(gathering=circle.gathering, access=Table.Access.INVITED)


def _is_barred(verdict: invitees.Verdict) -> bool:
    return isinstance(verdict, Refusal) and not isinstance(verdict, refusals.NotAVisitor)


def namesake(request: HttpRequest, circle: Circle, form: forms.BaseForm) -> User | None:
    """The guest whose name the visitor has typed, and who may be the visitor."""
    # Read anew, since the form itself may hold the error that the name is taken.
    if not (typed := guest_names.NameForm(form.data)).is_valid():
        return None
    try:
        guest_names.require_free(typed.cleaned_data["name"], circle.people, request.user)
    except guest_names.NameTaken as taken:
        return next(iter(claimable(circle, [taken.twin])), None)
    return None


def claim_of(user: AnyUser, circle: Circle) -> Claim | None:
    claims = Claim.current().filter(claimant=user.pk or 0, gathering__in=circle.gatherings)
    return claims.select_related("guest").first()


def ask(request: HttpRequest, gathering: Gathering, guest: User) -> None:
    user = guests.user_or_guest(request)
    with changing_circle(gathering) as circle:
        verdict = invitees.verdict_on(_any_table(circle), user.pk)
        if isinstance(verdict, Refusal) and _is_barred(verdict):
            raise verdict
        seated = Seat.objects.filter(table__in=current_tables(circle)).values_list(
            "user", flat=True
        )
        if relations.is_blocked(user, seated):
            raise refusals.Blocked
        if (earlier := claim_of(user, circle)) and earlier.refused:
            raise ClaimRefused
        if user == guest:
            raise NotClaimable
        _store(user, guest, gathering)
        tell_of(circle, guest)


def claim_to_a_name(user: AnyUser, among: QuerySet[User]) -> Claim | None:
    claims = Claim.current().filter(claimant=user.pk or 0, gathering=None, guest__in=among)
    return claims.select_related("guest").first()


def ask_for_a_name(request: HttpRequest, listed: User | None, among: QuerySet[User]) -> None:
    """For one of the names on an organiser's list, which belongs to no gathering."""
    if listed is None:
        raise NotClaimable
    if obstacle := guest_names.obstacle_to_a_name(request, has_link=True):
        raise obstacle
    if (earlier := claim_to_a_name(request.user, among)) and earlier.refused:
        raise ClaimRefused
    _store(guests.user_or_guest(request), listed, None)


def _store(claimant: User, guest: User, gathering: Gathering | None) -> None:
    asked = {"guest": guest, "gathering": gathering, "refused": False}
    ends_at = timezone.now() + Claim.LIFETIME
    Claim.objects.update_or_create(claimant=claimant, defaults=asked | {"ends_at": ends_at})


def withdraw(gathering: Gathering, user: AnyUser) -> None:
    with changing_circle(gathering) as circle:
        if (claim := claim_of(user, circle)) and not claim.refused:
            claim.delete()
            tell_of(circle, claim.guest)


def tell_of(circle: Circle, *others: User) -> None:
    """Has the pages of all who might answer a claim load their inbox."""
    seated = Seat.objects.filter(table__in=current_tables(circle)).values_list("user", flat=True)
    nudge(Topic.SEATS, circle.gathering.host_id, *seated, *(each.pk for each in others))
