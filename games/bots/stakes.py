"""What a round's ending is worth, given the totals and the limit.

An ending is valued by the chance of winning the game after it. That is scaled to points, so that
a usual close is worth `USUAL_CLOSE` and a rival's usual close as much below zero.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean

from games.bots.model import Model
from games.bots.turn import Turn
from games.engine.cards import deck_for
from games.engine.coming_back import has_a_return
from games.engine.rules import HAND_SIZE, SHORT_GAME, Rules

USUAL_CLOSE = 26.0
USUAL_POINTS_LEFT = 18
USUAL_CLOSING_CARD = 2
# A lead of so many points, with one round to go, wins about three games in four.
SWING_OF_A_ROUND = 16
# The points left in a hand, as multiples of those expected. Each is equally likely.
SPREAD = (0.15, 0.33, 0.5, 0.66, 0.84, 1.05, 1.3, 1.7, 2.47)
# For a player who has all but lost, a Chinchón would otherwise be worth thousands.
LEAST_WORTH, MOST_WORTH = -120.0, 250.0
# Where everyone may always come back, a lead is worth little at a table of any size.
ENDLESS_RETURNS_CURVE = (40.0, 2.0)


def win_chance(totals: Sequence[float], limit: int, cushion: float, power: float) -> float:
    """For the first of the players, by each one's room below the limit."""
    if limit == SHORT_GAME or min(totals) > limit:
        return float(totals[0] <= min(totals))
    rooms = [(limit - total + cushion) ** power if total <= limit else 0.0 for total in totals]
    return float(rooms[0] / math.fsum(rooms))


def match_win_chance(totals: Sequence[float], rounds_left: int) -> float:
    """For the first of the players, by how far the totals can still move."""
    if not rounds_left:
        return float(totals[0] <= min(totals))
    swing, lowest = SWING_OF_A_ROUND * math.sqrt(rounds_left), min(totals)
    shares = [math.exp((lowest - total) / swing) for total in totals]
    return shares[0] / math.fsum(shares)


class Stakes:
    """Totals and points go in turn order, this seat's first."""

    def __init__(
        self,
        totals: tuple[int, ...],
        limit: int,
        rules: Rules,
        curve: tuple[float, float],
        rounds_left: int | None = None,
        may_return: tuple[int, ...] = (),
    ) -> None:
        """`rounds_left` of a match come after this one. `may_return` are places in `totals`."""
        self._totals, self._limit, self._curve = totals, limit, curve
        self._rounds_left, self._may_return = rounds_left, may_return
        self._closes: dict[tuple[int, tuple[int, ...]], float] = {}
        bonus = 0 if rules.bonus_needs_seven else rules.closing_points
        self.usual_score = bonus + USUAL_CLOSING_CARD
        won = self._after_close(self.usual_score, (USUAL_POINTS_LEFT,) * (len(totals) - 1))
        lost = fmean([self._after_rival_close(USUAL_POINTS_LEFT * share) for share in SPREAD])
        self._middle = (won + lost) / 2
        self._scale = 2 * USUAL_CLOSE / max(won - lost, 1e-9)
        self.chinchon = self._worth(1.0)
        jokers = max(len(deck_for(rules).jokers), 1)
        most_points = jokers * rules.joker_points + HAND_SIZE * max(rules.rank_points)
        self.caught_with = [
            self._worth(self._after_rival_close(points)) for points in range(most_points + 1)
        ]
        """By the points left in hand when a rival closes."""

    def closing(self, score: int, rivals_expect: Sequence[float]) -> float:
        key = score, tuple([round(points) for points in rivals_expect])
        if key not in self._closes:
            self._closes[key] = self._worth(self._after_close(*key))
        return self._closes[key]

    def scoring(self, points: Sequence[float]) -> float:
        return self._worth(self._after(points))

    def chance_after(self, worth: float) -> float:
        """The chance of winning the game that a worth stands for."""
        return min(max(self._middle + worth / self._scale, 0.0), 1.0)

    def lost_at_once(self) -> float:
        return self._worth(0.0)

    def _after_close(self, score: int, rivals_expect: Sequence[int]) -> float:
        chances = []
        for step in range(len(SPREAD)):
            # Each rival starts elsewhere in the spread, as their luck is not shared.
            shares = [
                SPREAD[(step + 4 * rival) % len(SPREAD)] for rival in range(len(rivals_expect))
            ]
            points = [share * each for share, each in zip(shares, rivals_expect, strict=True)]
            chances.append(self._after([score, *points]))
        return fmean(chances)

    def _after_rival_close(self, points: float) -> float:
        rivals = range(1, len(self._totals))
        chances = []
        for closer in rivals:
            others = [self.usual_score if each == closer else USUAL_POINTS_LEFT for each in rivals]
            chances.append(self._after([points, *others]))
        return fmean(chances)

    def _after(self, points: Sequence[float]) -> float:
        totals = [total + more for total, more in zip(self._totals, points, strict=True)]
        if self._rounds_left is not None:
            return match_win_chance(totals, self._rounds_left)
        still_in = [total for total in totals if total <= self._limit] if self._may_return else []
        if len(still_in) >= 2:
            for player in self._may_return:
                totals[player] = min(totals[player], max(still_in))
        return win_chance(totals, self._limit, *self._curve)

    def _worth(self, chance: float) -> float:
        return min(max((chance - self._middle) * self._scale, LEAST_WORTH), MOST_WORTH)


def stakes_for(turn: Turn, rivals: Sequence[int], model: Model) -> Stakes:
    seen = turn.seen
    players = [seen.players[seat] for seat in (turn.seat, *rivals)]
    returning = [index for index, each in enumerate(players) if has_a_return(each, seen.rules)]
    endless = seen.rules.come_back_again and len(players) > 2
    return _cached_stakes(
        tuple([player.total for player in players]),
        seen.limit,
        seen.rules,
        ENDLESS_RETURNS_CURVE if endless else model.win_curve(len(players)),
        seen.rounds - seen.round if seen.rounds else None,
        () if seen.limit == SHORT_GAME else tuple(returning),
    )


_cached_stakes = lru_cache(maxsize=256)(Stakes)
