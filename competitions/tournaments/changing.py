"""Changing a tournament's plan before its start. Its entries stay, and its players are told."""

from contextlib import nullcontext
from typing import Any
from zoneinfo import ZoneInfo

from accounts.models import User
from broadcast.nudges import Topic, nudge
from competitions import listed_names
from competitions.clubs.lock import changing_club
from competitions.models import Club, Season, Tournament
from competitions.tournaments import notices, refusals, seasons
from competitions.tournaments.lock import changing_tournament
from games.models import Table

_WORDS = {"name", "description"}


def change(
    tournament: Tournament,
    by: User,
    fields: dict[str, Any],
    *,
    zone: ZoneInfo,
    is_for_all_weeks: bool = False,
    becomes_weekly: bool = False,
) -> None:
    club = fields.get("club")
    with (
        changing_club(club.pk) if club else nullcontext(),
        seasons.locked(tournament) as season,
        changing_tournament(tournament.pk) as tournament,
    ):
        changed = _differences(tournament, fields)
        if not (tournament.is_open or _WORDS.issuperset(changed)):
            raise refusals.HasStarted
        if changed:
            _apply(tournament, by, fields, changed)
        if season and is_for_all_weeks and changed:
            _pass_to_later_weeks(tournament, season, zone, changed)
        elif becomes_weekly and not season:
            seasons.begin_with(tournament, zone)


def _differences(tournament: Tournament, fields: dict[str, Any]) -> list[str]:
    """The names of fields, and in place of `table_options` those of the options."""
    new = {name: value for name, value in fields.items() if name != "table_options"}
    changed = [name for name, value in new.items() if getattr(tournament, name) != value]
    if "table_options" not in fields:
        return changed
    before, after = tournament.usual_table, Table(**fields["table_options"])
    changed += ["rules"] if before.chosen_rules != after.chosen_rules else []
    others = (name for name in fields["table_options"] if name != "rules")
    return changed + [name for name in others if getattr(before, name) != getattr(after, name)]


def _apply(tournament: Tournament, by: User, fields: dict[str, Any], changed: list[str]) -> None:
    for name, value in fields.items():
        setattr(tournament, name, value)
    if "starts_at" in changed:
        tournament.is_reminded = tournament.is_paused = False
    if "club" in changed and tournament.club:
        _move_names_to(tournament.club, tournament)
    tournament.sequence += 1
    tournament.save()
    tournament.refresh_from_db(fields=["table_options"])
    if tournament.is_open and tournament.players.exists():
        note = tournament.notes.create(author=by, changed=changed)
        notices.tell_of_change(tournament, note)
        nudge(Topic.TOURNAMENTS, *tournament.players.values_list("user", flat=True))


def _move_names_to(club: Club, tournament: Tournament) -> None:
    entered = set(tournament.entries.values_list("user", flat=True))
    known = {
        key: user for key, user in listed_names.of_club(club).items() if user.pk not in entered
    }
    names = tournament.entries.filter(user__is_only_a_name=True).select_related("user")
    for entry in names.exclude(user__in=club.players.values("user")):
        entry.user = known.get(listed_names.key_of(entry.name)) or listed_names.add(
            entry.name, club
        )
        entry.save(update_fields=["user"])


def _pass_to_later_weeks(
    week: Tournament, season: Season, zone: ZoneInfo, changed: list[str]
) -> None:
    """Only what was changed, so that an earlier change for one week stays in that week.

    The choices of how it is played depend on each other, and go together.
    """
    plan = seasons.plan_of(week)
    plan.pop("sequence", None)
    wanted = _WORDS.intersection(changed)
    if set(changed) - _WORDS - {"starts_at"}:
        wanted |= plan.keys() - _WORDS
    plan = {name: plan[name] for name in wanted}
    if week.starts_at and "starts_at" in changed:
        plan |= seasons.timing_of(week.starts_at, zone)
    if any(getattr(season, name) != value for name, value in plan.items()):
        sequence = max(season.sequence, week.sequence) + 1
        Season.objects.filter(pk=season.pk).update(**plan, sequence=sequence)
    if not week.is_open:
        for later in season.tournaments.filter(state=Tournament.State.OPEN):
            with changing_tournament(later.pk):
                season.tournaments.filter(pk=later.pk).update(**plan, sequence=later.sequence + 1)
