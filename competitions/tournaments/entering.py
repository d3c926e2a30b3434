"""Joining a tournament and leaving it."""

from typing import Any

from django.db.models import Max, Q
from django.utils import timezone

from accounts import guest_names, relations
from accounts.models import AnyUser, User
from accounts.refusals import Refusal
from broadcast.nudges import Topic, nudge
from competitions.clubs.refusals import NotAMember
from competitions.models import Entrant, Tournament
from competitions.models.tournaments import MOST_PLAYERS
from competitions.tournaments import refusals, standings
from competitions.tournaments.access import is_of_the_club, may_organise
from competitions.tournaments.lock import changing_tournament
from games.models import Table
from games.tables import seating
from games.tables.access import barred

State = Entrant.State


def entry_of(user: AnyUser, tournament: Tournament) -> Entrant | None:
    return tournament.entries.filter(user=user.pk).first() if user.is_authenticated else None


def obstacle_to_joining(
    user: AnyUser, tournament: Tournament, own: Entrant | None
) -> Refusal | None:
    """Also for pages, which offer no button that would be refused."""
    if not (tournament.is_open or tournament.takes_latecomers):
        return refusals.EntriesClosed()
    if not (own and own.seed) and _is_full(tournament):
        return refusals.TournamentFull(most=MOST_PLAYERS)
    if tournament.is_rated and not (isinstance(user, User) and user.is_member):
        return refusals.RatedNeedsAccount()
    if not isinstance(user, User):
        return None
    if (own and own.state == State.REMOVED) or relations.is_blocked(
        user, [tournament.organiser_id]
    ):
        return refusals.KeptOut()
    if tournament.access == Tournament.Access.CLUB and not is_of_the_club(user, tournament):
        return NotAMember()
    return barred(user) if tournament.access == Tournament.Access.ANYONE else None


def _is_full(tournament: Tournament) -> bool:
    return (
        tournament.entries.filter(Q(state=State.IN) | Q(seed__isnull=False)).count() >= MOST_PLAYERS
    )


def join(tournament: Tournament, user: User) -> None:
    """After the start it only asks, unless it is the organiser who joins."""
    with changing_tournament(tournament.pk) as tournament:
        own = entry_of(user, tournament)
        if own and own.state in (State.IN, State.ASKED):
            return
        if obstacle := obstacle_to_joining(user, tournament, own):
            raise obstacle
        if user.guest_name:
            require_free_name(tournament, user.guest_name, user)
        own = own or Entrant(tournament=tournament, user=user)
        own.state = State.ASKED
        own.save()
        if tournament.is_open or may_organise(user, tournament):
            admit(tournament, own)


def require_free_name(tournament: Tournament, name: str, user: AnyUser) -> None:
    guests = User.objects.filter(tournament_entries__tournament=tournament, is_guest=True)
    guest_names.require_free(name, guests.exclude(pk=user.pk or 0))


def admit(tournament: Tournament, entry: Entrant) -> None:
    """For a locked tournament. A latecomer begins with no score, at the next stage."""
    if entry.is_in:
        return
    if not (tournament.is_open or tournament.takes_latecomers):
        raise refusals.EntriesClosed
    if not entry.seed and _is_full(tournament):
        raise refusals.TournamentFull(most=MOST_PLAYERS)
    entry.state = State.IN
    if tournament.is_running and not entry.seed:
        entry.seed = 1 + tournament.entries.aggregate(last=Max("seed"))["last"]
    entry.save()
    if tournament.is_running:
        standings.refresh(tournament)
    nudge(Topic.TOURNAMENTS, entry.user_id)


def withdraw(tournament: Tournament, user: User) -> None:
    with changing_tournament(tournament.pk) as tournament:
        own = entry_of(user, tournament)
        if own and own.state in (State.IN, State.ASKED) and tournament.is_live:
            take_out(tournament, own, State.WITHDRAWN)


def take_out(tournament: Tournament, entry: Entrant, state: str) -> None:
    """For a locked tournament. They lose their present table, and keep their earlier results."""
    if entry.user:
        nudge(Topic.TOURNAMENTS, entry.user.pk)
        for table in Table.objects.filter(meeting__results__entry=entry, meeting__is_done=False):
            seating.leave_table(table, entry.user)
    if state == State.WITHDRAWN and not entry.seed:
        entry.delete()
    else:
        entry.state = state
        entry.save(update_fields=["state"])


def drop_those_who_cannot_play(tournament: Tournament) -> None:
    """For a locked tournament: the banned, the deleted, and whoever has left its club."""
    unfit = Q(user=None) | Q(user__is_active=False) | Q(user__banned_until__gt=timezone.now())
    if tournament.club:
        unfit |= ~Q(user__in=tournament.club.members.values("user"))
    for entry in tournament.players.filter(unfit).select_related("user"):
        take_out(tournament, entry, State.WITHDRAWN)


def follow_guest(guest: User, member: User, **kwargs: Any) -> None:
    """A guest who logs in plays on as the member, unless the member has an entry too."""
    for entry in guest.tournament_entries.order_by("tournament"):
        with changing_tournament(entry.tournament_id) as tournament:
            if entry_of(member, tournament) is None:
                tournament.entries.filter(pk=entry.pk).update(user=member)
            elif tournament.is_live:
                take_out(tournament, entry, State.WITHDRAWN)
