"""A club as its tables see it: who may come, under which rules, and who is told."""

from collections.abc import Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts import relations
from accounts.models import User
from accounts.push.outbox import Kind
from competitions.clubs.lock import changing_club
from competitions.models import Club, ClubGathering, Membership
from games.engine.storing import Json
from games.gatherings.circles import Circle
from games.models import Gathering, Seat, Table
from games.tables import notices
from games.tables.groups import Standing

TOLD_AT_MOST_EVERY = timedelta(hours=1)

_STANDINGS: dict[str | None, Standing] = {
    Membership.State.MEMBER: Standing.MEMBER,
    Membership.State.REFUSED: Standing.SHUT_OUT,
}


@dataclass(frozen=True)
class ClubGroup:
    club: Club

    @property
    def table_options(self) -> Json:
        return dict(self.club.table_options)

    @property
    def gatherings(self) -> QuerySet[Gathering]:
        return self.club.gatherings

    @property
    def people(self) -> Q:
        return Q(pk__in=self.club.memberships.values("user"))

    def standings(self, user_ids: Collection[int]) -> dict[int, Standing]:
        states = dict(self.club.memberships.filter(user__in=user_ids).values_list("user", "state"))
        return {pk: _STANDINGS.get(states.get(pk), Standing.OUTSIDER) for pk in user_ids}

    def locked(self) -> AbstractContextManager[object]:
        return changing_club(self.club.pk)

    def add_gathering(self) -> Gathering:
        gathering = Gathering.objects.create()
        ClubGathering.objects.create(club=self.club, gathering=gathering)
        return gathering

    def tell_of_new_table(self, table: Table, opener: User) -> None:
        club, now = self.club, timezone.now()
        due = Club.objects.filter(pk=club.pk).exclude(told_at__gt=now - TOLD_AT_MOST_EVERY)
        if not due.update(told_at=now):
            return
        members = set(club.members.values_list("user", flat=True))
        seated = Seat.objects.held().filter(table__in=club.tables).values_list("user", flat=True)
        free = members.difference(seated, *relations.blocks_of([opener.pk]))
        text = format_lazy(
            _("{name} has opened a table in {club}."), name=opener.name, club=club.name
        )
        notices.tell(free, table, Kind.CLUB_TABLE, "", text, club.get_absolute_url())


def circle_of(club: Club) -> Circle:
    return Circle(club.gatherings.order_by("pk")[0], ClubGroup(club))


def club_of_gathering(gathering_id: int) -> Club | None:
    return Club.objects.filter(gathering_links__gathering=gathering_id).first()


def group_of_gathering(gathering_id: int) -> ClubGroup | None:
    club = club_of_gathering(gathering_id)
    return ClubGroup(club) if club else None


def group_of_tournament(gathering_id: int) -> ClubGroup | None:
    club = Club.objects.filter(tournaments__meetings__table__gathering=gathering_id).first()
    return ClubGroup(club) if club else None
