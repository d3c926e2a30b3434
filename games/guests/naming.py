"""A visitor types a name, and becomes a guest who can play with people."""

from django.db import transaction
from django.http import HttpRequest

from accounts import guest_names, guests
from accounts.models import User
from games.announcements import revise
from games.play import pauses
from games.tables import seating


def player_named(request: HttpRequest, name: str, *, has_link: bool) -> User:
    """The request's guest, made or renamed if need be. Their game against the computer waits."""
    guest = guest_named(request, name, has_link=has_link)
    pauses.pause_practice([guest.pk])
    return guest


def guest_named(request: HttpRequest, name: str, *, has_link: bool) -> User:
    if obstacle := guest_names.obstacle_to_a_name(request, has_link=has_link):
        raise obstacle
    guest = guests.user_or_guest(request)
    if name != guest.guest_name:
        _rename(guest, name, request.LANGUAGE_CODE)
    return guest


@transaction.atomic
def _rename(guest: User, name: str, language: str) -> None:
    tables = list(seating.unfinished_tables(guest))
    for table in tables:
        revise(table.pk)
    guest_names.require_free(
        name, User.objects.filter(seats__table__in=tables).exclude(pk=guest.pk)
    )
    guest_names.give_name(guest, name, language)
