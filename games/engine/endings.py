"""What ended a game, and which rule broke a tie for first place."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.moves import By, Kind
from games.engine.observation import Observation
from games.engine.rules import SHORT_GAME
from games.engine.showdown import Result
from games.engine.timeouts import misses_left


class Cause(StrEnum):
    CHINCHON = "chinchon"
    ABOVE_LIMIT = "above_limit"
    ALL_ABOVE_LIMIT = "all_above_limit"
    FEWEST_POINTS = "fewest_points"
    RESIGNED = "resigned"
    FORFEITED = "forfeited"
    LEFT_BEHIND = "left_behind"
    ALL_ABSENT = "all_absent"
    EXPIRED = "expired"
    STOPPED = "stopped"


class TieBreak(StrEnum):
    LAST_ROUND = "last_round"
    CLOSER = "closer"
    AFTER_CLOSER = "after_closer"
    LEAD = "lead"


class Ending(NamedTuple):
    cause: Cause
    seat: int | None = None
    """Of the last opponent, if their leaving ended the game."""
    showdown: bool = False
    """Whether the last round's result decided the game."""
    tie_break: TieBreak | None = None


def ending_of(seen: Observation) -> Ending:
    """Of a game that is over."""
    if seen.winner is None:
        return Ending(_why_stopped(seen))
    last = seen.events[-1]
    if last.kind is Kind.FORFEIT:
        return Ending(Cause.FORFEITED, last.seat)
    if last.kind is Kind.RESIGN or not seen.result:
        return Ending(Cause.LEFT_BEHIND if last.left_behind else Cause.RESIGNED, last.seat)
    if seen.result.chinchon:
        return Ending(Cause.CHINCHON, showdown=True)
    if seen.limit <= SHORT_GAME:
        cause = Cause.FEWEST_POINTS
    elif seen.players[seen.winner].total > seen.limit:
        cause = Cause.ALL_ABOVE_LIMIT
    else:
        cause = Cause.ABOVE_LIMIT
    return Ending(cause, showdown=True, tie_break=_tie_break(seen, seen.result, seen.winner))


def _why_stopped(seen: Observation) -> Cause:
    if seen.aborted_by is not By.CLOCK:
        return Cause.STOPPED
    still_in = [player for player in seen.players if player.exit is None]
    # The miss that stops the game is not counted, so its player may have none in a row.
    playing = [player for player in still_in if not player.misses_in_a_row]
    was_last_miss = any(misses_left(player, seen.rules) <= 1 for player in playing or still_in)
    return Cause.ALL_ABSENT if was_last_miss and len(playing) <= 1 else Cause.EXPIRED


def _tie_break(seen: Observation, result: Result, winner: int) -> TieBreak | None:
    total, hands = seen.players[winner].total, result.hands
    tied = [seat for seat in hands if seat != winner and seen.players[seat].total == total]
    if not tied:
        return None
    if seen.rounds and all(hands[seat].points > hands[winner].points for seat in tied):
        return TieBreak.LAST_ROUND
    if result.closer is None:
        return TieBreak.LEAD
    return TieBreak.CLOSER if result.closer == winner else TieBreak.AFTER_CLOSER
