"""What the lobby's pages show of clubs, without the lobby's code knowing of them."""

from django import template
from django.db.models import Exists, OuterRef

from accounts.models import AnyUser, User
from competitions.clubs import counted_pads, members
from competitions.models import Club, Membership
from games.models import Table
from games.tables.access import seat_of
from pads.models import Pad

register = template.Library()


@register.simple_tag
def clubs_of(user: AnyUser) -> list[Club]:
    """Each with `has_waiting_table` and `has_game`."""
    if not isinstance(user, User):
        return []
    waiting = Table.objects.waiting().filter(gathering__of_club__club=OuterRef("pk"))
    running = Table.objects.running().filter(gathering__of_club__club=OuterRef("pk"))
    own = Club.objects.filter(memberships__user=user, memberships__state=Membership.State.MEMBER)
    return list(
        own.annotate(has_waiting_table=Exists(waiting), has_game=Exists(running)).order_by(
            "name", "pk"
        )
    )


@register.simple_tag
def club_request_for(user: User) -> Membership | None:
    requests = members.to_answer(user).select_related("club", "user")
    return requests.order_by("pk").first()


@register.filter
def seats_user(table: Table, user: AnyUser) -> bool:
    return seat_of(user, table.seats.all()) is not None


@register.simple_tag
def clubs_to_count_for(pad: Pad, user: AnyUser) -> list[Club]:
    return clubs_of(user) if counted_pads.may_be_counted(pad) else []
