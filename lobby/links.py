"""Where a table's link leads, and sitting down by it."""

from django.db import transaction
from django.utils import timezone

from accounts import avatars
from accounts.models import User
from games.models import Admission, Table
from games.tables import invitees, rematches, seating
from games.wording import refusals
from lobby.invitations import NoLongerInvited


def valid_link(token: str) -> Admission:
    link = invitees.welcome().select_related("table__host").filter(token=token.lower()).first()
    if link is None:
        raise NoLongerInvited
    return link


def link_with(token: str) -> Admission:
    """One that still admits people."""
    link = valid_link(token)
    if link.table.status == Table.Status.OVER:
        raise refusals.AlreadyOver
    if not link.table.is_waiting:
        raise refusals.AlreadyStarted if link.table.has_game else refusals.TableClosed
    return link


def latest_table(link: Admission) -> Table:
    """The link's own, or the last of its rematches."""
    series = rematches.series_of([link.table.series_id]).exclude(status=Table.Status.CANCELLED)
    return series.select_related("host").order_by("pk").last() or link.table


def own_table_with(token: str, user: User) -> Table | None:
    """For its players a link goes on leading to the table, and then to its rematches."""
    linked = Table.objects.filter(admissions__token=token.lower()).first()
    if linked is None:
        return None
    own = rematches.series_of([linked.series_id]).filter(seats__user=user, pk__gte=linked.pk)
    return own.order_by("pk").last()


@transaction.atomic
def join_by_link(token: str, user: User, *, leave_other: bool) -> Table:
    if seated := own_table_with(token, user):
        return seated
    with seating.moving_to(link_with(token).table, user) as table:
        # Again, under the lock: it may have been withdrawn meanwhile.
        link = link_with(token)
        admit(table, user, leave_other=leave_other)
        if table.is_public:
            table.admissions.filter(pk=link.pk).update(holds_a_seat=False)
    return table


def admit(table: Table, user: User, *, leave_other: bool) -> None:
    """Seats somebody as if the host had invited them. The caller has used `seating.moving_to`."""
    if table.admissions.filter(user=user, removed=True).exists():
        raise refusals.NotYourTable
    if not table.seats.filter(user=user).exists():
        invitees.add(table, user, timezone.now() + invitees.LINK_LIFETIME, by_host=True)
        if user.is_guest and not user.seats.exists():
            _tell_apart(user, table)
        seating.take_seat(table, user, leave_other=leave_other)


def _tell_apart(newcomer: User, table: Table) -> None:
    """Their avatar was drawn by chance, and nobody has seen it yet."""
    taken = set(table.seats.values_list("user__avatar", flat=True))
    if newcomer.avatar in taken:
        newcomer.avatar = avatars.any_avatar(besides=taken)
        User.objects.filter(pk=newcomer.pk).update(avatar=newcomer.avatar)
