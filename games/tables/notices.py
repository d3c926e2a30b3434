"""Notices about a table, for those who are not looking at it. None holds a card or a chat line."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import islice

from django.db.models import Count, Exists, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import OutgoingNotice, PushSubscription, User
from accounts.push import outbox
from accounts.push.outbox import Kind, Notice
from games.engine.storing import read_rules
from games.models import Attendance, Seat, Table
from games.models.kinds import kinds_that
from games.tables.access import obstacle_to_sitting
from games.wording.house_rules import unlike_at

LIFETIME = timedelta(minutes=10)
TOLD_OF_ONE_TABLE = 20
"""More would only find its seats taken."""


def tell(
    user_ids: Iterable[int | None],
    table: Table,
    kind: Kind,
    event: object,
    text: StrOrPromise,
    path: str = "",
) -> None:
    """`event` tells this occasion from others of its kind at the table."""
    if users := set(filter(None, user_ids)):
        there = Attendance.objects.filter(table__gathering=table.gathering_id, looking=True)
        looking = there.values_list("connection__user", flat=True)
        name, path = f"{kind} {table.pk} {event}", path or table.get_absolute_url()
        outbox.put(Notice(kind, name, table.code, text, path, LIFETIME), users.difference(looking))


def tell_of_newcomer(table: Table, newcomer: Seat, others: Iterable[Seat]) -> None:
    waiting = {each.user_id for each in others if each.on_call_until}
    waiting |= {table.host_id, table.gathering.host_id if not table.is_public else None}
    # A bot's mark is translated too, for each reader.
    name = lazy(lambda: newcomer.marked_name, str)()
    text = format_lazy(_("{name} has sat down at your table."), name=name)
    tell(waiting - {newcomer.user_id}, table, Kind.SAT_DOWN, newcomer.pk, text)


def tell_of_open_table(table: Table) -> None:
    """To those who asked, if they could sit there. Each is told at most once in a clock's hour."""
    now, seats = timezone.now(), list(table.seats.all())
    if not seats:
        return
    event = f"{Kind.OPEN_TABLE} {now:%F %H}"
    told = OutgoingNotice.objects.filter(
        subscription__user=OuterRef("pk"),
        kind=Kind.OPEN_TABLE,
        expires_at__gt=now + LIFETIME - timedelta(days=1),
    )
    too_often = told.values("subscription__user").annotate(events=Count("event", distinct=True))
    with_people = Seat.objects.held().exclude(table__kind__in=kinds_that("is_solo"))
    askers = User.objects.filter(
        Exists(PushSubscription.objects.filter(user=OuterRef("pk"))),
        ~Exists(told.filter(event=event)),
        ~Exists(too_often.filter(events__gte=outbox.OPEN_TABLES_A_DAY)),
        ~Exists(with_people.filter(user=OuterRef("pk"))),
        is_told_of_open_tables=True,
    )
    welcome = (
        user.pk
        for user in askers.exclude(banned_until__gt=now).order_by("?")
        if not (unlike_at(table, read_rules(user.rules)) or obstacle_to_sitting(user, table, seats))
    )
    text = format_lazy(_("{name} is looking for a game with your rules."), name=seats[0].name)
    notice = Notice(Kind.OPEN_TABLE, event, table.code, text, reverse("lobby"), LIFETIME)
    outbox.put(notice, list(islice(welcome, TOLD_OF_ONE_TABLE)))
