"""Everything about a table that is not in its game's log, as read at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from accounts import relations
from games.absences import pausing
from games.clocks import absent_players
from games.engine.house_rules import differences
from games.engine.storing import Json
from games.live.chat import has_only_phrases, latest_lines, withheld
from games.models import Attendance, ChatLine, Game, Rating, Seat, Table
from games.models.outcomes import PutOutBy
from games.models.tables import Socket
from games.play import pauses
from games.tables import capacity
from games.tables.rematches import Prospects, Where, prospects_of, running_score
from games.tables.seats_here import onlookers
from sockets.process import process

NO_NEXT_GAME: Json = {"rematch": [], "awaited": [], "newcomers": []}


@dataclass(frozen=True, slots=True)
class Roster:
    table: Table
    seats: list[Seat]
    chat: list[ChatLine]
    blocks: set[frozenset[int]]
    table_view: Json
    seat_views: list[Json]
    withheld: set[tuple[int, int]] = field(default_factory=set)
    rematch_until: datetime | None = None
    rematch_for: set[int] = field(default_factory=set)
    """The seats to which a rematch is offered."""
    is_shown_elsewhere: bool = True
    """Whether another web process has a socket at this table."""
    busy: set[int | None] = field(default_factory=set)
    """The players of a paused game who sit at another table."""
    seat_freed_at: datetime | None = None
    """At a full table that waits for somebody."""

    def may_read(self, user_id: int | None, line: ChatLine) -> bool:
        is_blocked = frozenset({user_id or 0, line.user_id}) in self.blocks
        return not (line.hidden or is_blocked or (user_id, line.pk) in self.withheld)

    def is_blocked(self, onlooker_id: int | None) -> bool:
        return any(onlooker_id in pair for pair in self.blocks)


def read_roster(table: Table) -> Roster:
    return read_rosters([table])[table.pk]


def read_rosters(tables: Sequence[Table]) -> dict[int, Roster]:
    """The running games that are their gatherings' first and only ones share all their queries."""
    seats = Seat.objects.select_related("user").by_table(tables)
    users = {seat.user_id for each in seats.values() for seat in each if seat.user_id}
    stored = Rating.objects.filter(user__in=users)
    ratings = {(rating.user_id, rating.kind): str(rating) for rating in stored}
    firsts = [table for table in tables if not table.is_rematch]
    later = Table.objects.filter(gathering__in=[each.gathering_id for each in firsts])
    followed = set(later.exclude(pk__in=seats).values_list("gathering", flat=True).distinct())
    followed |= {table.gathering_id for table in tables if table.is_rematch}
    alone = {table.pk for table in firsts if table.gathering_id not in followed}
    lines, sockets = latest_lines(tables, alone), Attendance.objects.by_table(tables)
    blocks = relations.blocks_of(users)
    return {
        table.pk: _roster(
            table,
            seats[table.pk],
            sockets[table.pk],
            lines[table.pk],
            ratings,
            blocks,
            None if table.pk in alone and table.is_running else _prospects(table),
        )
        for table in tables
    }


def _roster(
    table: Table,
    seats: list[Seat],
    sockets: list[Socket],
    lines: list[ChatLine],
    ratings: dict[tuple[int, str], str],
    blocks: set[frozenset[int]],
    prospects: Prospects | None,
) -> Roster:
    users = [seat.user_id for seat in seats if seat.user_id]
    offer = prospects if table.status == Table.Status.OVER else None
    rematch_for = {
        seat.number
        for seat in seats
        if offer and seat.user_id and offer.is_offered_to(seat.user_id, after=table)
    }
    busy = pauses.busy_elsewhere(seats) if table.paused_at else set()
    return Roster(
        table=table,
        seats=seats,
        chat=lines,
        blocks={pair for pair in blocks if not pair.isdisjoint(users)},
        table_view=_table_view(
            table,
            seats,
            _next_game_view(table, seats, prospects)
            | {"rematch_offered": bool(rematch_for), "watching": onlookers(seats, sockets)},
        ),
        seat_views=[
            seat_view(seat)
            | {"rating": ratings.get((seat.user_id or 0, table.rating_kind))}
            | {"series_wins": wins, "elsewhere": seat.user_id in busy}
            | {"phrases_only": has_only_phrases(seat.user, table)}
            for seat, wins in zip(seats, running_score(table, seats), strict=True)
        ],
        withheld=withheld(table, lines, seats),
        rematch_until=offer.until if offer and len(users) > 1 and not offer.waiting else None,
        rematch_for=rematch_for,
        is_shown_elsewhere=any(each.process_id != process.id for each in sockets),
        busy=busy,
        seat_freed_at=_seat_freed_at(table, seats),
    )


def _seat_freed_at(table: Table, seats: list[Seat]) -> datetime | None:
    has_a_deadline = table.is_public or table.policy.is_assigned
    if not (table.is_waiting and has_a_deadline and len(seats) == table.seat_count):
        return None
    return absent_players.seat_freed_at(table, absent_players.at_risk())


def seat_view(seat: Seat) -> Json:
    return {
        "name": seat.name,
        "avatar": seat.user.avatar if seat.user else "joker",
        "member": bool(seat.user and seat.user.is_member),
        "bot": seat.is_a_bots,
        "owner": seat.owner_name,
        "guest": seat.user.nickname_as_guest if seat.user else None,
        "left_behind": seat.put_out_by == PutOutBy.PLAYERS,
        "put_out_by": seat.put_out_by or None,
        "computer": seat.level or None,
        "pace": seat.user.computer_pace if seat.user else None,
        "online": seat.away_since is None and not seat.handed_over,
        "rating_change": seat.rating_change,
    }


def _table_view(table: Table, seats: list[Seat], company: Json) -> Json:
    game: Game | None = getattr(table, "game", None)
    hosts = (seat.number for seat in seats if seat.user_id and seat.user_id == table.host_id)
    return {
        "commitment": table.commitment,
        "paused": table.paused_at is not None,
        "pause": _pause_view(table),
        "table": {
            "kind": table.kind,
            "seats": table.seat_count,
            "limit": table.limit,
            "rounds": table.rounds,
            "seconds": table.seconds,
            "access": table.access,
            "rated": game.rated and not game.voided if game else table.rated,
            "pair_limit_reached": bool(game and table.rated and not game.rated),
            "practice": table.policy.is_solo,
            "hints": table.policy.gives_hints,
            "shared_deals": table.policy.shares_deals,
            "house_rules": differences(table.chosen_rules),
            "preset": table.preset,
            "host": next(hosts, None),
            "outlasts_host": table.outlasts_its_host,
            "overruled": table.is_overruled,
            "assigned": table.policy.is_assigned,
            "with_computers": bool(game and game.with_computers),
            "casual": table.policy.may_pause,
            "takeover": table.takeover,
            "bots_welcome": table.bots_welcome,
            "watchable": table.watchable,
            "waits_for_room": capacity.is_ready(table, seats),
            **company,
        },
    }


def _pause_view(table: Table) -> Json | None:
    if table.paused_at is None:
        return None
    until = (table.paused_at + pausing.kept_for()).isoformat()
    return {"by": table.paused_by, "called_by": table.called_by, "until": until}


def _prospects(table: Table) -> Prospects | None:
    """Of a game that goes on, only who waits for the next one matters, and that is rare."""
    if not table.policy.has_rematch or (table.is_waiting and not table.is_rematch):
        return None
    waiting = Table.objects.waiting().filter(gathering=table.gathering_id)
    if table.status == Table.Status.PLAYING and (table.is_public or not waiting.exists()):
        return None
    return prospects_of(table.gathering_id)


def _next_game_view(table: Table, seats: list[Seat], prospects: Prospects | None) -> Json:
    if prospects is None:
        return dict(NO_NEXT_GAME)
    if table.is_waiting:
        awaited, at_next = prospects.awaited, []
    else:
        is_last = table.status == Table.Status.OVER and table == prospects.last
        players = prospects.players.items() if is_last else ()
        awaited = {seat: where for seat, where in players if where is not Where.REMATCH}
        at_next = [seat for seat in prospects.seated if seat.user_id]
    number_of = {seat.user_id: seat.number for seat in seats}
    return {
        "rematch": sorted(number_of[seat.user_id] for seat in at_next if seat.user_id in number_of),
        "awaited": [
            {"name": seat.name, "where": where}
            | ({"owner": seat.owner_name} if seat.owner_name else {})
            for seat, where in awaited.items()
        ],
        "newcomers": [seat.name for seat in at_next if seat.user_id not in number_of],
    }
