"""What a round's ending is worth, given the totals.

An ending is valued by the chance of winning the game after it. That is scaled to points, so that
a usual close is worth `USUAL_CLOSE`, and a rival's usual close as much below zero.
"""

import numpy as np

from games.bots.expert.features.position import LOWEST_SCORE, Stakes
from games.bots.expert.network import Array, Network
from games.bots.expert.standings import Standings, chances_after

USUAL_CLOSE = 26.0
USUAL_POINTS_LEFT = 18
MOST_POINTS = 160
HIGHEST_SCORE = 5
# The points left in a hand, as multiples of the usual. Each is equally likely.
SPREAD = np.array([0.15, 0.38, 0.6, 0.84, 1.1, 1.55, 2.38])
# Where a round hardly matters, the scale stops growing: no ending is worth more usual rounds.
MOST_ROUNDS_AT_STAKE = 8
# A little chance for each point, so that the expert still plays well in a decided game.
CHANCE_OF_A_POINT = 0.0002

_CAUGHT_WITH = (0, 5, 11, USUAL_POINTS_LEFT, 30, 50, MOST_POINTS)
_SCORES = (LOWEST_SCORE, -25, -10, 0, HIGHEST_SCORE)


def merit(standings: Standings, points: Array, network: Network) -> Array:
    """Of a round's points, for the first of the players."""
    is_in = standings.is_in[..., 1:]
    margin = (points[..., 1:] * is_in).sum(axis=-1) / is_in.sum(axis=-1) - points[..., 0]
    return np.asarray(
        chances_after(standings, points, network)[..., 0] + CHANCE_OF_A_POINT * margin
    )


def stakes_of(standings: Standings, usual_scores: Array, network: Network) -> list[Stakes]:
    """For the first player of each game. Those who are out come last."""
    room = standings.room[:, :1]
    # The worth falls in a step at the limit, so the points on both sides of it are tried.
    caught_with = _with_step(_CAUGHT_WITH, room)
    scores = _with_step(_SCORES, room)
    others = _usual_points(standings.room.shape[1])
    rivals = standings.is_in.sum(axis=1) - 1
    closer = 1 + np.arange(len(SPREAD)) * rivals[:, None] // len(SPREAD)
    is_closer = closer[..., None] == np.arange(others.shape[1])
    beaten = np.where(is_closer, usual_scores[:, None, None], others)
    caught = _merits(standings, caught_with, beaten, network).mean(axis=-1)
    closing = _merits(standings, scores, others[None], network)
    return [
        _scaled(*each, others[:, 1:].mean(axis=1).argsort())
        for each in zip(caught_with, caught, scores, closing, usual_scores, strict=True)
    ]


def _with_step(points: tuple[int, ...], room: Array) -> Array:
    step = np.clip(room + np.arange(2), points[0], points[-1])
    return np.sort(np.hstack([np.tile(points, (len(room), 1)), step]), axis=1)


def _usual_points(players: int) -> Array:
    """Each player starts elsewhere in the spread, as their luck is not shared."""
    steps = np.arange(len(SPREAD))[:, None] + 3 * np.arange(players)
    return np.asarray(np.round(USUAL_POINTS_LEFT * SPREAD[steps % len(SPREAD)]))


def _merits(standings: Standings, own: Array, others: Array, network: Network) -> Array:
    """By game, by the first player's points, and by the others' luck."""
    points = np.empty((*own.shape, *others.shape[1:]), np.float32)
    points[...] = others[:, None]
    points[..., 0] = own[..., None]
    return merit(Standings(*(each[:, None, None] for each in standings)), points, network)


def _scaled(
    points: Array, caught: Array, scores: Array, closing: Array, usual: int, by_luck: Array
) -> Stakes:
    # Fewer points are never worse, whatever the network's small errors say.
    caught = np.minimum.accumulate(np.interp(np.arange(MOST_POINTS), points, caught))
    every_score = np.arange(LOWEST_SCORE, HIGHEST_SCORE + 1)
    closes = np.minimum.accumulate(np.interp(every_score, scores, closing.mean(axis=1)))
    won = closes[usual - LOWEST_SCORE]
    lost = caught[np.round(USUAL_POINTS_LEFT * SPREAD).astype(int)].mean()
    middle = (won + lost) / 2
    scale = 2 * USUAL_CLOSE / max(won - lost, max(middle, 1 - middle) / MOST_ROUNDS_AT_STAKE)
    at_usual = closing[np.abs(scores - usual).argmin(), by_luck]
    at_usual += won - at_usual.mean()
    return Stakes(
        caught_with=(caught - middle) * scale,
        closing=(closes - middle) * scale,
        closing_on_good_hands=(at_usual[:2].mean() - middle) * scale,
        closing_on_bad_hands=(at_usual[-2:].mean() - middle) * scale,
        chinchon=(max(1.0, closes[0]) + CHANCE_OF_A_POINT * USUAL_CLOSE - middle) * scale,
        lost=(-CHANCE_OF_A_POINT * USUAL_CLOSE - middle) * scale,
        middle=middle,
        scale=scale,
    )
