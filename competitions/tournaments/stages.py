"""Starting a tournament, beginning and ending its stages. The caller holds its lock."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from accounts.push import outbox
from competitions.models import Entrant, Meeting, Result, Tournament
from competitions.models.tournaments import FEWEST_PLAYERS
from competitions.tournaments import entering, notices, pairing, refusals, slips, standings
from competitions.tournaments.pairing import Company
from games.models import DealSet, Table
from games.models.kinds import Kind
from games.models.outcomes import Outcome
from games.tables import assigning, deal_sets
from games.tables.access import ratings_of

System, State = Tournament.System, Tournament.State

LONGEST_PAUSE = timedelta(days=1)
ON_TIME = timedelta(minutes=1)


def start(tournament: Tournament) -> None:
    entering.drop_those_who_cannot_play(tournament)
    players = list(tournament.players.order_by("joined_at", "pk"))
    if len(players) < FEWEST_PLAYERS:
        raise refusals.TooFewPlayers(fewest=FEWEST_PLAYERS)
    ratings = ratings_of(entry.user_id or 0 for entry in players)
    kind = tournament.usual_table.rating_kind
    players.sort(key=lambda entry: -ratings[entry.user_id or 0, kind])
    for seed, entry in enumerate(players, start=1):
        entry.seed = seed
    Entrant.objects.bulk_update(players, ["seed"])
    tournament.stages = pairing.stages_needed(tournament, len(players))
    now = timezone.now()
    # A calendar keeps the set time, unless the organiser started it at another.
    if not (
        tournament.starts_at
        and now - tournament.starts_at < ON_TIME
        and tournament.starts_at <= now
    ):
        tournament.starts_at, tournament.sequence = now, tournament.sequence + 1
    tournament.state = State.RUNNING
    begin_next(tournament)


def next_stage_at(tournament: Tournament) -> datetime | None:
    """None while a stage is played. Even a pause ends, in case the organiser has gone."""
    if not (tournament.is_running and tournament.stage_ended_at):
        return None
    usual = timedelta(seconds=settings.CHINCHON_STAGE_BREAK_SECONDS)
    return tournament.stage_ended_at + (LONGEST_PAUSE if tournament.is_paused else usual)


def begin_next(tournament: Tournament) -> None:
    entering.drop_those_who_cannot_play(tournament)
    companies = pairing.next_stage(tournament)
    players = sum(each is not None for company in companies.values() for each in company)
    is_knockout, is_bracket = tournament.system == System.KNOCKOUT, tournament.seats == 2
    # The last player of a bracket still gets their byes, which make them its winner.
    if players < (1 if is_knockout and is_bracket else 2):
        finish(tournament)
        return
    if is_knockout and not is_bracket:
        # Fewer may have gone on than the plan expected.
        tournament.stages = tournament.stage + pairing.stages_needed(tournament, players)
    tournament.stage += 1
    tournament.stage_ended_at, tournament.is_paused = None, tournament.has_breaks
    tournament.save()
    _open_tables(tournament, companies)
    standings.refresh(tournament)
    end_if_played(tournament)


def _open_tables(tournament: Tournament, companies: dict[int, Company]) -> None:
    meetings = {
        position: Meeting(
            tournament=tournament,
            stage=tournament.stage,
            position=position,
            is_done=len(company) == 1,
        )
        for position, company in companies.items()
    }
    at_tables = [meeting for meeting in meetings.values() if not meeting.is_done]
    for number, meeting in enumerate(at_tables, start=1):
        meeting.number = number
    on_the_site = {
        meeting.position: companies[meeting.position]
        for meeting in at_tables
        if not _has_real_cards(tournament, companies[meeting.position])
    }
    if on_the_site:
        _open_on_the_site(tournament, [(meetings[at], each) for at, each in on_the_site.items()])
    Meeting.objects.bulk_create(meetings.values())
    Result.objects.bulk_create(
        Result(
            meeting=meeting,
            entry=entry,
            seat=seat,
            outcome=Outcome.BYE if meeting.is_done else "",
        )
        for position, meeting in meetings.items()
        for seat, entry in enumerate(companies[position])
        if entry
    )
    slips.give_pads(tournament, at_tables)


def _has_real_cards(tournament: Tournament, company: Company) -> bool:
    """In a mixed tournament, one player without a screen is enough."""
    is_listed = any(entry and entry.has_real_cards for entry in company)
    return tournament.cards == Tournament.Cards.REAL or (tournament.takes_names and is_listed)


def _open_on_the_site(tournament: Tournament, tables: list[tuple[Meeting, Company]]) -> None:
    seated = [[each.user_id if each else None for each in company] for _, company in tables]
    opened = assigning.open_tables(seated, **_table_options(tournament))
    for (meeting, _), table in zip(tables, opened, strict=True):
        meeting.table = table
    notices.call_to_tables(tournament, zip(opened, seated, strict=True))


def _table_options(tournament: Tournament) -> dict[str, object]:
    is_public = tournament.access == Tournament.Access.ANYONE
    options: dict[str, object] = tournament.table_options | {
        "kind": Kind.DUPLICATE if tournament.system == System.DUPLICATE else Kind.TOURNAMENT,
        "minutes_to_come": tournament.minutes_to_come,
    }
    if tournament.system != System.DUPLICATE:
        return options | {"access": Table.Access.ANYONE if is_public else Table.Access.INVITED}
    deals = DealSet.objects.create(is_public=is_public)
    shared = {"deal_set": deals, "secret": deals.secret, "watchable": False}
    return options | shared | {"access": Table.Access.INVITED}


def end_if_played(tournament: Tournament) -> None:
    if tournament.stage_ended_at or tournament.meetings.filter(is_done=False).exists():
        return
    _reveal_deals(tournament)
    tournament.stage_ended_at = timezone.now()
    tournament.save(update_fields=["stage_ended_at"])
    if tournament.stage >= tournament.stages:
        finish(tournament)


def finish(tournament: Tournament, state: str = State.OVER) -> None:
    tournament.state, tournament.finished_at = state, timezone.now()
    tournament.save()
    tournament.entries.filter(state=Entrant.State.ASKED, seed=None).delete()
    tournament.entries.filter(state=Entrant.State.ASKED).update(state=Entrant.State.WITHDRAWN)
    if state == State.OVER:
        standings.refresh(tournament)
    outbox.withdraw(tournament.code)


def cancel(tournament: Tournament) -> None:
    """Its games stop without a winner, and it gives no places."""
    if not tournament.is_live:
        return
    unfinished = tournament.meetings.filter(is_done=False)
    for table_id in unfinished.exclude(table=None).values_list("table", flat=True):
        assigning.stop(table_id)
    _reveal_deals(tournament)
    Result.objects.filter(meeting__in=unfinished, outcome="").update(outcome=Outcome.STOPPED)
    unfinished.update(is_done=True)
    tournament.entries.update(place=None)
    tournament.sequence += 1
    finish(tournament, State.CANCELLED)
    notices.tell_of_cancelling(tournament)


def _reveal_deals(tournament: Tournament) -> None:
    sealed = DealSet.objects.filter(tables__meeting__tournament=tournament, revealed_at=None)
    for deal_set in sealed.distinct():
        deal_sets.reveal(deal_set)
