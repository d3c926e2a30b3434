"""Finding the computer players whose move it is, and making it."""

from collections import defaultdict
from dataclasses import replace
from random import Random, SystemRandom

from celery import current_app
from django.core.cache import cache
from django.db.models import F, IntegerField
from django.db.models.expressions import ExpressionWrapper
from django.utils import timezone

from games.bots.levels import Level, choose
from games.computers import pace
from games.engine.coming_back import awaited, offered_to
from games.engine.moves import By, Kind, Move
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.state import Phase, State
from games.models import Seat
from games.play import log
from games.play.deadlines import result_time
from games.play.positions import read_position

TASK = "games.tasks.play_for_computer"
QUEUED_SECONDS = 5


def enqueue(game_id: int, seat: int) -> None:
    # At most once in that time for a seat, or a slow worker's queue would fill with repeats.
    if cache.add(_queued(game_id, seat), True, QUEUED_SECONDS):
        current_app.send_task(
            TASK, (game_id, seat), expires=QUEUED_SECONDS, ignore_result=True, retry=False
        )


def play_as_queued(game_id: int, seat: int) -> None:
    play(game_id, seat)
    cache.delete(_queued(game_id, seat))


def _queued(game_id: int, seat: int) -> str:
    return f"computer:{game_id}:{seat}"


def due() -> list[tuple[int, int]]:
    """The game and seat of each computer whose move it is, and whose short pause is over."""
    now = timezone.now()
    paused_since = now - pace.pause_for(["fast"])
    own_bit = F("table__game__awaited").bitrightshift(F("number")).bitand(1)  # type: ignore[arg-type]
    seats = Seat.objects.filter(active=True, level__gt="", table__game__moved_at__lte=paused_since)
    seats = seats.filter(table__paused_at=None)
    to_move = seats.alias(bit=ExpressionWrapper(own_bit, IntegerField())).filter(bit=1)
    moved_at = "table__game__moved_at"
    waiting = list(to_move.order_by(moved_at).values_list("table_id", "number", moved_at))
    people = Seat.objects.filter(table__in={each[0] for each in waiting}).exclude(user=None)
    paces = defaultdict[int, list[str]](list)
    for table_id, chosen in people.values_list("table", "user__computer_pace"):
        paces[table_id].append(chosen)
    return [(pk, seat) for pk, seat, since in waiting if since + pace.pause_for(paces[pk]) <= now]


def play(game_id: int, number: int) -> None:
    """Does nothing if the move was made meanwhile, or the seat's player is back."""
    seats = list(Seat.objects.filter(table_id=game_id).select_related("table__game"))
    if not seats[number].level:
        return
    # With no person left to say "ready", those who look on would never see a result.
    shown_for = timezone.now() - seats[number].table.game.moved_at
    position = read_position(game_id)
    may_go_on = any(seat.active and not seat.level for seat in seats) or (
        shown_for >= result_time(position.state) / 2
    )
    level = Level(seats[number].level)
    log.play(
        position,
        lambda now: [] if now.is_paused else moves_for(now.state, number, level, may_go_on),
    )


def moves_for(state: State, seat: int, level: Level, may_go_on: bool = True) -> list[Move]:
    if seat not in awaited(state):
        return []
    if state.phase is Phase.RESULT:
        kind = Kind.COME_BACK if seat in offered_to(state) else Kind.READY
        return [Move(kind, seat, by=By.COMPUTER)] if may_go_on else []
    moves = []
    while state.turn == seat:
        moves.append(replace(choose(level, observe(state, seat), new_chance()), by=By.COMPUTER))
        state = apply(state, moves[-1])
    return moves


def new_chance() -> Random:
    """Not seeded from the game's secret, which a computer's moves could then give away."""
    return SystemRandom()
