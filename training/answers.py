"""What the browser is told at each step. The game is played anew for it, so nothing is stored."""

from functools import reduce
from itertools import accumulate

from django.utils.translation import pgettext

from games.bots.levels import Level
from games.engine.dealing import start
from games.engine.moves import Move
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.rules import Rules
from games.engine.serialising import game_view
from games.engine.state import Phase, State
from games.engine.storing import Json
from games.live.roster import NO_NEXT_GAME, seat_view
from games.models import Seat
from training.deals import COACH, LEARNER, setup_for
from training.mistakes import signed, why_not
from training.steps import LAST, Step, steps_for

COACH_LEVEL = Level.EASY
_NOT_AT_A_REAL_TABLE = dict.fromkeys(("ms_left", "rematch_ms_left"))


def learners_name() -> str:
    return pgettext("the player's own seat", "You")


def state_at(number: int, rules: Rules) -> State:
    moves = (move for step in steps_for(rules)[:number] for move in _moves_of(step))
    return reduce(apply, moves, start(setup_for(rules)))


def opening(number: int, rules: Rules) -> Json:
    """A step as it begins."""
    return _told(number, [state_at(number, rules)])


def answer(number: int, move: Move | None, rules: Rules) -> Json:
    """The next step, with a view for each move that leads to it; or this one again, with why."""
    step, state = steps_for(rules)[number], state_at(number, rules)
    if move != step.move:
        return opening(number, rules) | {"why": why_not(step, state, move), "hint": _hint(step)}
    states = list(accumulate(_moves_of(step), apply, initial=state))
    return _told(min(number + 1, LAST), states[1:] or states)


def _moves_of(step: Step) -> tuple[Move, ...]:
    return (step.move, *step.replies) if step.move else step.replies


def _told(number: int, states: list[State]) -> Json:
    step = steps_for(states[0].setup.rules)[number]
    return {
        "step": number,
        "views": [_view(state, shows_the_winner=number == LAST) for state in states],
        "lesson": step.lesson % _numbers(states[-1]),
        "task": str(step.task),
        "hint": _hint(step) if step.points_at_once else None,
        "why": None,
    }


def _hint(step: Step) -> Json | None:
    move = step.move
    return {"type": move.kind, "pile": move.pile, "card": move.card} if move else None


def _numbers(state: State) -> dict[str, int | str]:
    rules, result = state.setup.rules, state.round.result
    numbers: dict[str, int | str] = {
        "figure": ", ".join(map(str, sorted(set(rules.rank_points[-3:])))),
        "joker": rules.joker_points,
        "most_left": rules.close_at_most,
    }
    if result:
        numbers["yours"] = signed(result.hands[LEARNER].points)
        numbers["mine"] = signed(result.hands[COACH].points)
    return numbers


def _view(state: State, shows_the_winner: bool) -> Json:
    view = game_view(observe(state, LEARNER))
    coach = seat_view(Seat(number=COACH, level=COACH_LEVEL, away_since=None))
    learner = coach | {"name": learners_name(), "avatar": "sunflower", "computer": None}
    for seat, who in zip(view["seats"], (learner, coach), strict=True):
        seat |= who | {"series_wins": None}
    # A real game goes straight to its standings, but here the last hands are a lesson.
    if state.phase is Phase.OVER and not shows_the_winner:
        view["phase"] = Phase.RESULT
    # The best moment would open a stored round, and this game has none.
    if view["story"]:
        view["story"]["best_moment"] = None
    table = {"limit": state.setup.limit, "rounds": state.setup.rounds, **NO_NEXT_GAME}
    return view | _NOT_AT_A_REAL_TABLE | {"paused": False, "table": table}
