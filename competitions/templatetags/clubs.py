"""What the lobby's pages show of clubs, without the lobby's code knowing of them."""

from django import template
from django.db.models import Exists, OuterRef, Q

from accounts.models import AnyUser, User
from competitions.clubs import members
from competitions.models import Club, Membership
from games.models import Table
from games.tables.access import seat_of

register = template.Library()


@register.simple_tag
def clubs_of(user: AnyUser) -> list[Club]:
    """Each with `has_waiting_table`."""
    if not isinstance(user, User):
        return []
    of_club = Q(club_series__club=OuterRef("pk")) | Q(first_table__club_series__club=OuterRef("pk"))
    waiting = Table.objects.filter(of_club, status=Table.Status.WAITING)
    own = Club.objects.filter(memberships__user=user, memberships__state=Membership.State.MEMBER)
    return list(own.annotate(has_waiting_table=Exists(waiting)).order_by("name", "pk"))


@register.simple_tag
def club_request_for(user: User) -> Membership | None:
    requests = members.to_answer(user).select_related("club", "user", "place_of__user")
    return requests.order_by("pk").first()


@register.filter
def seats_user(table: Table, user: AnyUser) -> bool:
    return seat_of(user, table.seats.all()) is not None
