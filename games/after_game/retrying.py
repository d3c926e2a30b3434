"""Making one decision of a finished game again."""

from dataclasses import asdict

from games.after_game import coach
from games.after_game.finished import log_of
from games.bots.explaining.comparing import facts_for
from games.bots.explaining.decision import Decision
from games.engine.moves import Move
from games.engine.play import apply
from games.engine.records import states_of
from games.engine.refusals import IllegalMove
from games.engine.state import State
from games.engine.storing import Json
from games.models import Table
from games.wording.refusals import AgainstTheRules


def state_at(table: Table, seq: int) -> State:
    setup, moves = log_of(table)
    return states_of(setup, moves[:seq])[-1]


def require_legal(state: State, move: Move) -> None:
    try:
        apply(state, move)
    except IllegalMove as illegal:
        raise AgainstTheRules(illegal) from None


def judge(decision: Decision, tried: Move, played: Move) -> Json:
    """A move that is about as good as the best is accepted, and gets its own reasons."""
    is_accepted = decision.cost_of(tried) <= coach.ABOUT_AS_GOOD
    facts = facts_for(decision, tried, played) if is_accepted else []
    return {
        "is_accepted": is_accepted,
        "is_best": tried == decision.best,
        "is_same": tried == played,
        "cost": decision.cost_of(tried),
        "facts": [asdict(fact) for fact in facts],
        "choices": coach.choices_of(decision),
    }
