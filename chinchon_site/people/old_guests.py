"""Forgetting guests who no longer come. A game stays as long as any of its players does."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts import failures
from accounts.models import User
from chinchon_site.people import person
from competitions.models import Club, CountedPad, Entrant, Membership, Tournament
from games.models import Gathering, Seat, Table
from games.models.kinds import kinds_that
from pads.models import Pad

AT_ONCE = 500


def forget(now: datetime) -> None:
    # One at a time, since on SQLite a transaction holds up every move.
    failures.for_each(_forget_guest, _idle(now).values_list("pk", flat=True), now, most=AT_ONCE)


@transaction.atomic
def _forget_guest(guest_id: int, now: datetime) -> None:
    if guest := _idle(now).filter(pk=guest_id).first():
        person.erase(guest)
        _delete_what_nobody_needs(guest)


def _idle(now: datetime) -> QuerySet[User]:
    last_seen = now - timedelta(days=settings.CHINCHON_GUEST_DAYS)
    last_met = now - timedelta(days=settings.CHINCHON_CLUB_DAYS)
    playing_clubs = Club.objects.filter(
        Q(created_at__gte=last_met)
        | Exists(
            Table.objects.filter(gathering__of_club__club=OuterRef("pk"), created_at__gte=last_met)
        )
        | Q(pk__in=Tournament.objects.filter(finished_at__gte=last_met, stage__gt=0).values("club"))
        | Q(pk__in=CountedPad.objects.filter(counted_at__gte=last_met).values("club"))
    )
    seats = Seat.objects.filter(user=OuterRef("pk"))
    recent = (
        Q(active=True) | Q(started_at__gte=last_seen) | Q(table__game__finished_at__gte=last_seen)
    )
    in_a_club = Membership.objects.filter(
        user=OuterRef("pk"), state=Membership.State.MEMBER, club__in=playing_clubs
    )
    entered = Entrant.objects.filter(user=OuterRef("pk"), tournament__finished_at=None)
    # Idle pads are deleted, so any that is left was used recently.
    pads = Pad.objects.filter(keeper=OuterRef("pk"))
    old = User.objects.filter(is_guest=True, is_active=True, last_login__lt=last_seen)
    return old.filter(
        ~Exists(seats.filter(recent)), ~Exists(in_a_club), ~Exists(entered), ~Exists(pads)
    ).exclude(reports__is_open=True)


def _delete_what_nobody_needs(guest: User) -> None:
    """The guest's tables at which only forgotten guests sat, and those guests."""
    seats = Seat.objects.filter(table=OuterRef("pk"), user__isnull=False)
    ids = {
        *guest.seats.values_list("table", flat=True),
        *guest.hosted_tables.values_list("pk", flat=True),
    }
    unwanted = Table.objects.filter(
        ~Exists(seats.exclude(user__is_guest=True, user__is_active=False)),
        pk__in=ids,
    ).exclude(kind__in=kinds_that("is_assigned"))
    people = {guest.pk, *Seat.objects.filter(table__in=unwanted).values_list("user", flat=True)}
    gatherings = list(unwanted.values_list("gathering", flat=True))
    unwanted.delete()
    Gathering.objects.filter(pk__in=gatherings, tables=None, of_club=None).delete()
    unused = User.objects.filter(seats=None, hosted_tables=None, pad_lines=None)
    unused.filter(pk__in=people - {None}).delete()
