"""A gathering together with the others of its club, if it has one, and their lock."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import AnyUser, User
from broadcast.nudges import nudge_followers
from games.models import Admission, Gathering, Seat, Table
from games.models.tables import Tables
from games.tables import groups
from games.tables.groups import Group, Standing


@dataclass(frozen=True)
class Circle:
    """Its people know each other by name, so no two of them may have the same."""

    gathering: Gathering
    group: Group | None

    @classmethod
    def of(cls, gathering: Gathering) -> "Circle":
        return cls(gathering, groups.of_gathering(gathering.pk))

    @property
    def gatherings(self) -> QuerySet[Gathering]:
        return (
            self.group.gatherings if self.group else Gathering.objects.filter(pk=self.gathering.pk)
        )

    @property
    def tables(self) -> Tables:
        return Table.objects.filter(gathering__in=self.gatherings)

    @property
    def people(self) -> QuerySet[User]:
        known = people_of(self.gatherings)
        return User.objects.filter(known | self.group.people if self.group else known)

    def is_member(self, user: AnyUser) -> bool:
        standings = self.group.standings([user.pk]) if self.group and user.pk else {}
        return Standing.MEMBER in standings.values()

    def own_table(self, user: AnyUser, *, or_paused: bool = False) -> Table | None:
        """Where the user waits or plays.

        A paused game counts only if somebody wants to resume it, or nothing else goes on.
        """
        own = self.tables_of(user)
        if (table := own.filter(paused_at=None).last()) or not or_paused:
            return table
        is_all_paused = not self.tables.live().filter(paused_at=None).exists()
        return (own if is_all_paused else own.exclude(called_at=None)).last()

    def tables_of(self, user: AnyUser) -> Tables:
        seats = Seat.objects.in_play().filter(user=user.pk or 0)
        return self.tables.live().filter(seats__in=seats).order_by("pk")


def people_of(gatherings: QuerySet[Gathering]) -> Q:
    seats = Seat.objects.filter(table__gathering__in=gatherings)
    admissions = Admission.objects.filter(gathering__in=gatherings)
    return Q(pk__in=seats.values("user")) | Q(pk__in=admissions.values("user"))


@contextmanager
def changing_circle(gathering: Gathering) -> Iterator[Circle]:
    """Takes the club's lock or else the gathering's. Both come before any table's."""
    with transaction.atomic(), ExitStack() as locks:
        row = Gathering.objects.filter(pk=gathering.pk)
        if group := groups.of_gathering(gathering.pk):
            locks.enter_context(group.locked())
        yield Circle(row.select_for_update(no_key=True).get(), group)
        nudge_followers("gathering", gathering.pk)
