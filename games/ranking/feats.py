"""What one player did in one finished game, as far as personal bests and milestones go."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from games.bots.levels import Level
from games.engine.storing import Json
from games.models import Game, Seat
from games.models.outcomes import Outcome

TURNAROUND = 30
IN_A_ROW = 3
LARGE_TABLE = 4


@dataclass(frozen=True)
class Played:
    game: Game
    seat: Seat
    seats: Sequence[Seat]
    results: Sequence[Json]
    """Of the rounds that the player was in, in their order."""

    @property
    def has_won(self) -> bool:
        """By the cards, and not because the others left."""
        others_stayed = all(each.outcome == Outcome.PLAYED for each in self.seats)
        return self.game.winner == self.seat.number and others_stayed

    @property
    def rival(self) -> Seat | None:
        """In a game for two."""
        return self.seats[1 - self.seat.number] if len(self.seats) == 2 else None

    @property
    def rivals_level(self) -> str:
        """Empty unless the only opponent is a computer."""
        return self.rival.level if self.rival and not self.rival.user_id else ""

    @property
    def computer(self) -> str:
        """That level, if the player took no hint."""
        return "" if self.game.hints.all() else self.rivals_level

    def hand(self, result: Json, seat: Seat | None = None) -> Json:
        return dict(result["players"][(seat or self.seat).number])

    def closed(self, result: Json) -> bool:
        return bool(result["closer"] == self.seat.number)

    def gains(self) -> list[int]:
        """In a game for two: by how much each round was won."""
        rounds = self.results if self.rival else ()
        return [
            self.hand(each, self.rival)["points"] - self.hand(each)["points"] for each in rounds
        ]


def measures(played: Played) -> dict[str, int]:
    """The higher, the better. Those above zero can be a personal best."""
    gains, closes = played.gains(), groupby(map(played.closed, played.results))
    return {
        "margin": sum(gains) if played.has_won else 0,
        "round": max(gains, default=0),
        "turnaround": -min(accumulate(gains), default=0) if played.has_won else 0,
        "closes": max((len(list(run)) for has_closed, run in closes if has_closed), default=0),
    }


def milestones(played: Played, kings_in_a_row: int) -> list[str]:
    own = [(played.hand(each), each["chinchon"]) for each in played.results if played.closed(each)]
    not_closed = [played.hand(each) for each in played.results if not played.closed(each)]
    beaten, measured = played.computer if played.has_won else "", measures(played)
    usual_bonus = played.game.table.chosen_rules.closing_points
    reached = {
        "close": bool(own),
        "win": played.has_won,
        "all_seven": any(not hand["left"] for hand, _ in own),
        "lay_off": any(hand["laid_off"] and not hand["left"] for hand in not_closed),
        "knight": beaten == Level.NORMAL,
        "closes": measured["closes"] >= IN_A_ROW,
        "large_table": played.has_won and len(played.seats) >= LARGE_TABLE,
        "king": beaten == Level.EXPERT,
        "turnaround": measured["turnaround"] >= TURNAROUND,
        "joker_run": any(hand["points"] < usual_bonus and not is_it for hand, is_it in own),
        "kings": kings_in_a_row >= IN_A_ROW,
        "chinchon": any(is_it for _, is_it in own),
    }
    return [name for name, is_reached in reached.items() if is_reached]
