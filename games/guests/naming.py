"""A visitor types a name, and becomes a guest who can play with people."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import guest_names, guests
from accounts.models import User
from accounts.refusals import Refusal
from broadcast.nudges import nudge_about
from games.announcements import revise_gatherings
from games.gatherings.circles import people_of
from games.models import Gathering
from games.play import pauses
from games.tables import rematches, seating


def _met_at_tables(guest: User) -> Q:
    own = Q(pk__in=guest.seats.values("table__gathering"))
    return people_of(Gathering.objects.filter(own | Q(pk__in=guest.admissions.values("gathering"))))


COMPANIES: list[Callable[[User], Q]] = [_met_at_tables]
"""Each finds people who know a guest by name. `competitions` adds its own."""


def guest_from(
    request: HttpRequest, form: forms.BaseForm, company: Iterable[User] = (), *, has_link: bool
) -> User | None:
    """The request's guest, made or renamed if need be. None if the form now says why not.

    `company` are those whom the guest is about to join.
    """
    if not form.is_valid():
        return None
    name = form.cleaned_data["name"]
    try:
        if obstacle := guest_names.obstacle_to_a_name(request, has_link=has_link):
            raise obstacle
        guest_names.require_free(name, company, request.user)
        guest = guests.user_or_guest(request)
        old_name = guest.guest_name
        rename(guest, name, request.LANGUAGE_CODE)
    except Refusal as refusal:
        show_on(form, refusal)
        return None
    if old_name not in ("", name):
        messages.success(
            request, _("You are now called %(name)s everywhere.") % {"name": guest.name}
        )
    return guest


def player_from(
    request: HttpRequest, form: forms.BaseForm, company: Iterable[User] = (), *, has_link: bool
) -> User | None:
    """For a guest on their way to a table, whose game against the computer then waits."""
    if guest := guest_from(request, form, company, has_link=has_link):
        pauses.pause_practice([guest.pk])
    return guest


def show_on(form: forms.BaseForm, refusal: Refusal) -> None:
    form.add_error("name", forms.ValidationError(refusal.message, refusal.code))


@transaction.atomic
def rename(guest: User, name: str, language: str = "", besides: User | None = None) -> None:
    if name == guest.guest_name:
        return
    known_to = User.objects.filter(reduce(or_, (company(guest) for company in COMPANIES)))
    guest_names.require_free(name, known_to.exclude(pk=besides.pk if besides else 0), guest)
    guest_names.give_name(guest, name, language)
    nudge_about(guest.pk)


def show_new_name(
    instance: object, created: bool, raw: bool, update_fields: Any, **kwargs: Any
) -> None:
    """After every save of a user that may have changed their name, by whatever way."""
    may_be_new = update_fields is None or {"username", "guest_name"} & update_fields
    if isinstance(instance, User) and may_be_new and not (created or raw):
        at_tables = seating.unfinished_tables(instance).values_list("gathering", flat=True)
        revise_gatherings({*at_tables, *rematches.last_gatherings_of([instance.pk])})
