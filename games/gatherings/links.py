"""A gathering's link: how long it lasts, whom it admits, and making it anew."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import AnyUser, User
from accounts.refusals import Refusal
from broadcast.nudges import Topic, nudge, nudge_followers
from games.gatherings import coming
from games.gatherings.circles import Circle, changing_circle
from games.models import Admission, Gathering, Seat, Table
from games.tables import invitees, rematches
from games.tables.lock import changing
from games.wording import refusals

LIFETIME = timedelta(days=30)
"""After the gathering's last game."""


class LinkEnded(Refusal):
    code = "no_longer_invited"
    sentence = _("This link has expired or was withdrawn. Ask the host for a new one.")


def lasting(now: datetime) -> QuerySet[Gathering]:
    tables, since = Table.objects.filter(gathering=OuterRef("pk")), now - LIFETIME
    has_met = Exists(tables.filter(game__finished_at__gt=since))
    return Gathering.objects.filter(Exists(tables.live()) | has_met | Q(link_made_at__gt=since))


def find(token: str) -> Admission:
    link = Admission.objects.select_related("gathering").filter(token=token.lower()).first()
    if link is None:
        raise LinkEnded
    return link


def latest_table(gathering: Gathering) -> Table:
    tables = gathering.tables.select_related("host").order_by("-pk")
    return tables.exclude(status=Table.Status.CANCELLED).first() or tables[0]


def require_open(link: Admission, circle: Circle, user: AnyUser) -> None:
    """A link that was replaced still admits those who belong to the gathering."""
    latest, now = latest_table(link.gathering), timezone.now()
    if link.until <= now and (latest.is_public or not _belongs(user, latest)):
        raise LinkEnded
    if not lasting(now).filter(pk__in=circle.gatherings).exists():
        raise LinkEnded if latest.has_game else refusals.TableClosed


def _belongs(user: AnyUser, table: Table) -> bool:
    if not isinstance(user, User):
        return False
    verdict = invitees.verdict_on(table, user.pk)
    has_sat = user.seats.filter(table__gathering=table.gathering_id).exists()
    is_known = has_sat or user.pk == table.gathering.host_id
    return verdict is True or (verdict is None and is_known)


def next_table(link: Admission, circle: Circle, user: AnyUser) -> Table:
    """Where the link would seat the user. Raises the reason if nowhere."""
    require_open(link, circle, user)
    latest = latest_table(link.gathering)
    if latest.is_public and not latest.is_waiting:
        raise refusals.AlreadyStarted if latest.is_running else refusals.AlreadyOver
    return coming.next_table(circle, user, by_link=True).table


def join(link: Admission, user: User, *, leave_other: bool) -> Table:
    with changing_circle(link.gathering) as circle:
        if own := circle.own_table(user, or_paused=True):
            return own
        # Read again under the lock: it may have been withdrawn meanwhile.
        next_table(find(link.token or ""), circle, user)
        table = coming.come(link.gathering, user, leave_other=leave_other, by_link=True)
        if table.is_public:
            Admission.objects.filter(pk=link.pk).update(holds_a_seat=False)
        return table


def is_hosted_by(table: Table, user: AnyUser) -> bool:
    """Whether the user sees the link at this table."""
    if not (user.pk and user.pk == table.host_id and table.policy.has_rematch):
        return False
    if table.is_public or table.policy.is_solo:
        return table.is_waiting
    if table.status != Table.Status.OVER:
        return not isinstance(invitees.verdict_on(table, user.pk), Refusal)
    prospects = rematches.prospects_of(table.gathering_id)
    where = {seat.user_id: at for seat, at in prospects.players.items()}
    return table == prospects.last and where.get(user.pk) is not rematches.Where.GONE


def may_be_changed_by(table: Table, host: AnyUser) -> bool:
    """A newcomer who hosts only for having come first cannot end the link of those who play."""
    if table.is_public or host.pk == table.gathering.host_id:
        return True
    played = Seat.objects.filter(table__gathering=table.gathering_id, started_at__isnull=False)
    return played.filter(user=host.pk or 0).exists() or not played.exists()


def link_of(table: Table) -> Admission | None:
    is_lasting = lasting(timezone.now()).filter(pk=table.gathering_id).exists()
    return invitees.link_of(table) if is_lasting else None


def set_link(table: Table, user: User, *, ends_old: bool, makes_new: bool) -> None:
    with changing_circle(table.gathering), changing(table.pk) as table:
        if not is_hosted_by(table, user):
            raise refusals.AlreadyStarted if table.host_id == user.pk else refusals.NotTheHost
        if not may_be_changed_by(table, user):
            raise refusals.NotTheHost
        if ends_old or not link_of(table):
            withdraw(Gathering.objects.filter(pk=table.gathering_id))
        if makes_new and not invitees.link_of(table):
            invitees.make_link(table)
            if table.has_game:
                Gathering.objects.filter(pk=table.gathering_id).update(link_made_at=timezone.now())
        nudge(Topic.INVITATIONS, user.pk)


def withdraw(gatherings: QuerySet[Gathering]) -> None:
    invitees.withdraw(Admission.objects.filter(gathering__in=gatherings, user=None))
    for table in Table.objects.live().filter(gathering__in=gatherings):
        nudge(Topic.INVITATIONS, table.host_id)
        nudge_followers("gathering", table.gathering_id)
