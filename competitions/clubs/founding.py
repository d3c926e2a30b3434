"""Founding a club: from the players of a game, or with a name alone."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import relations
from accounts.models import User
from broadcast.nudges import Topic, nudge
from competitions.clubs import members, refusals
from competitions.clubs.club_tables import club_of_gathering
from competitions.models import Club, ClubGathering
from games.engine.rules import SEAT_COUNTS, STANDARD, Rules
from games.engine.storing import Json, write_rules
from games.models import Gathering, Table
from games.models.tables import NO_CLOCK

KEPT_OPTIONS = ("limit", "rounds", "seconds", "rules", "takeover", "watchable")


def first_name() -> str:
    """It holds no player's name, which would outlive their account."""
    return _("Our table")


def group_at(table: Table, user: User) -> list[User]:
    """Whom this player can keep as a club. Strangers from a public table are not asked."""
    if table.is_public or table.policy.is_assigned or table.status != Table.Status.OVER:
        return []
    players = User.objects.filter(seats__table=table).order_by("seats__number")
    people = players.filter(is_active=True, owner=None)
    blocked = {each for pair in relations.blocks_of([user.pk]) for each in pair} - {user.pk}
    group = [each for each in people if each.pk not in blocked]
    return group if user in group and len(group) > 1 else []


@transaction.atomic
def keep_group(table: Table, user: User) -> Club:
    """If several players ask at once, they get the same club."""
    list(Gathering.objects.filter(pk=table.gathering_id).select_for_update(no_key=True))
    if club := club_of_gathering(table.gathering_id):
        return club
    if not (group := group_at(table, user)):
        raise refusals.NoGroupToKeep
    club = found(user, first_name(), table, table.gathering)
    for player in group:
        if player != user and members.has_room_for_a_club(player):
            club.memberships.create(user=player, is_admin=player.pk == table.host_id)
    nudge(Topic.CLUBS, *(player.pk for player in group))
    return club


@transaction.atomic
def found(
    user: User, name: str, like: Table | None = None, gathering: Gathering | None = None
) -> Club:
    members.require_room_for_a_club(user)
    club = Club.objects.create(name=name, table_options=options_of(like or usual_table(STANDARD)))
    club.memberships.create(user=user, is_admin=True)
    ClubGathering.objects.create(club=club, gathering=gathering or Gathering.objects.create())
    return club


def usual_table(rules: Rules) -> Table:
    return Table(limit=100, seconds=NO_CLOCK, rules=write_rules(rules))


def options_of(table: Table) -> Json:
    """With room for everybody, since the host starts with those who come."""
    return {name: getattr(table, name) for name in KEPT_OPTIONS} | {"seat_count": max(SEAT_COUNTS)}
