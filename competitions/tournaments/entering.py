"""Joining a tournament and leaving it."""

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from accounts import guest_names, relations
from accounts.models import AnyUser, User
from accounts.refusals import Refusal
from broadcast.nudges import Topic, nudge
from competitions.clubs.refusals import NotAMember
from competitions.models import Club, Entrant, Tournament
from competitions.tournaments import refusals, standings
from competitions.tournaments.access import is_of_the_club, may_organise
from competitions.tournaments.lock import changing_tournament
from games.announcements import revise
from games.guests.transfers import Transfer
from games.models import Table
from games.models.outcomes import PutOutBy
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
    if not (own and own.seed) and not room_in(tournament):
        return refusals.TournamentFull(most=tournament.most_players)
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


def room_in(tournament: Tournament) -> int:
    taken = tournament.entries.filter(Q(state=State.IN) | Q(seed__isnull=False)).count()
    return max(0, tournament.most_players - taken)


def join(tournament: Tournament, user: User) -> None:
    """After the start it only asks, unless it is the organiser who joins."""
    with changing_tournament(tournament.pk) as tournament:
        own = entry_of(user, tournament)
        if own and own.state in (State.IN, State.ASKED):
            return
        if obstacle := obstacle_to_joining(user, tournament, own):
            raise obstacle
        if user.guest_name:
            guest_names.require_free(user.guest_name, entrants_of(tournament), user)
        own = own or Entrant(tournament=tournament, user=user)
        own.state = State.ASKED
        own.save()
        if tournament.is_open or may_organise(user, tournament):
            admit(tournament, own)


def entrants_of(tournament: Tournament) -> QuerySet[User]:
    return User.objects.filter(tournament_entries__tournament=tournament)


def admit(tournament: Tournament, entry: Entrant) -> None:
    """For a locked tournament. A latecomer begins with no score, at the next stage."""
    if entry.is_in:
        return
    is_back = entry.seed and tournament.is_running
    if not (tournament.is_open or tournament.takes_latecomers or is_back):
        raise refusals.EntriesClosed
    if not entry.seed and not room_in(tournament):
        raise refusals.TournamentFull(most=tournament.most_players)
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


def take_out(
    tournament: Tournament, entry: Entrant, state: str, *, may_finish: bool = False
) -> None:
    """For a locked tournament. They keep their earlier results.

    They lose their present table; with `may_finish`, only if its game has not begun.
    """
    if entry.user:
        nudge(Topic.TOURNAMENTS, entry.user.pk)
        for table in Table.objects.filter(meeting__results__entry=entry, meeting__is_done=False):
            if table.is_waiting or not may_finish:
                by = PutOutBy.ORGANISER if state == State.REMOVED else ""
                seating.leave_table(table, entry.user, put_out_by=by)
    # A name cannot come back by itself, so its removal need not be kept.
    is_a_name = entry.user and entry.user.is_only_a_name
    if (state == State.WITHDRAWN or is_a_name) and not entry.seed:
        entry.delete()
    else:
        entry.state = state
        entry.save(update_fields=["state"])
    if state == State.REMOVED and entry.seed:
        standings.refresh(tournament)


def drop_those_who_cannot_play(tournament: Tournament) -> None:
    """For a locked tournament: the banned, the deleted, and whoever has left its club."""
    unfit = Q(user=None) | Q(user__is_active=False) | Q(user__banned_until__gt=timezone.now())
    if tournament.club:
        unfit |= ~Q(user__in=tournament.club.players.values("user"))
    for entry in tournament.players.filter(unfit).select_related("user"):
        take_out(tournament, entry, State.WITHDRAWN)


def take_out_of_club(club: Club, user: User) -> None:
    """For somebody who is no longer a member. Its tables check their onlookers again."""
    live = club.tournaments.filter(state__in=[Tournament.State.OPEN, Tournament.State.RUNNING])
    for pk in live.order_by("pk").values_list("pk", flat=True):
        with changing_tournament(pk) as tournament:
            own = entry_of(user, tournament)
            if own and own.state in (State.IN, State.ASKED):
                take_out(tournament, own, State.WITHDRAWN, may_finish=True)
            watched = Table.objects.filter(attendances__connection__user=user)
            for table in watched.filter(meeting__tournament=tournament).distinct():
                revise(table.pk)


def move_entries(entries: QuerySet[Entrant], transfer: Transfer) -> None:
    """Somebody who entered twice goes on with one entry. The other's results stay the guest's."""
    within = transfer.within("tournament__club__gathering_links__gathering")
    for pk in sorted(set(entries.filter(within).values_list("tournament", flat=True))):
        with changing_tournament(pk) as tournament:
            kept, spare = entries.get(tournament=tournament), entry_of(transfer.heir, tournament)
            if spare:
                spare, kept = sorted((kept, spare), key=_weight)
                if tournament.is_live and spare.state != State.REMOVED:
                    take_out(tournament, spare, State.WITHDRAWN, may_finish=True)
            # By way of null, since no user may have two entries even for a moment.
            left = tournament.entries.filter(pk=(spare and spare.pk) or 0)
            left.update(user=None)
            tournament.entries.filter(pk=kept.pk).update(user=transfer.heir)
            left.update(user=transfer.guest)
            nudge(Topic.TOURNAMENTS, transfer.heir.pk)


def _weight(entry: Entrant) -> tuple[bool, ...]:
    """A removal holds under either name."""
    is_playing = entry.results.filter(meeting__is_done=False).exists()
    return entry.state == State.REMOVED, entry.is_in, is_playing, entry.seed is not None
