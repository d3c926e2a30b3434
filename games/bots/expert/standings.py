"""The chance of winning a game from its totals, for many games at once.

Each array's last axis is the players, or has one number for the whole game.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.bots.expert.network import Array, Network
from games.engine.cards import deck_for
from games.engine.coming_back import has_a_return
from games.engine.rules import SHORT_GAME, Rules
from games.engine.state import Player

NUMBERS = 22
_FAR = 1000.0


class Standings(NamedTuple):
    room: Array
    """The limit less the total. A match has a limit of 0."""
    is_in: Array
    may_return: Array
    rounds_left: Array
    """With the one to be played. It is 0 in a game to a limit, and 1 in the short game."""
    rules: Array
    """A few numbers. The first says whether players may come back again and again."""


def standings_of(
    players: Sequence[Player], limit: int, rounds_left: int, rules: Rules
) -> Standings:
    """Of one game, whose players are all in."""
    return Standings(
        np.array([[limit - player.total for player in players]], np.float32),
        np.ones((1, len(players)), bool),
        np.array([[has_a_return(player, rules) for player in players]]),
        np.array([[int(rounds_left or limit == SHORT_GAME)]]),
        np.array([_describe_rules(rules)], np.float32),
    )


def _describe_rules(rules: Rules) -> list[float]:
    return [
        float(rules.come_back_again),
        float(len(rules.ranks) > 10),
        len(deck_for(rules).jokers) / 2,
        float(rules.bonus_needs_seven),
        float(rules.close_with_several_left),
    ]


def after_round(before: Standings, points: Array) -> tuple[Standings, Array]:
    """Also each player's share of the win, which is 0 for all if the game goes on."""
    room, is_match = before.room - points, before.rounds_left > 0
    is_safe = before.is_in & (is_match | (room >= 0))
    is_over = (before.rounds_left == 1) | (is_safe.sum(axis=-1, keepdims=True) < 2)
    leads = before.is_in & (room == _most(room, before.is_in))
    # As on the site, a computer comes back whenever it may.
    returns = before.is_in & ~is_safe & before.may_return & ~is_over
    after = Standings(
        np.where(returns, -_most(-room, is_safe), room),
        np.where(is_over, before.is_in, is_safe | returns),
        before.may_return & (~returns | (before.rules[..., :1] > 0)),
        np.maximum(before.rounds_left - 1, 0),
        before.rules,
    )
    return after, is_over * leads / leads.sum(axis=-1, keepdims=True)


def chances_after(before: Standings, points: Array, network: Network) -> Array:
    after, won = after_round(before, points)
    going_on = shares(network(describe(after))[..., 0], after.is_in)
    return np.where(won.any(axis=-1, keepdims=True), won, going_on)


def shares(strengths: Array, is_in: Array) -> Array:
    strengths = np.where(is_in, strengths, -_FAR)
    odds = np.exp(np.maximum(strengths - strengths.max(axis=-1, keepdims=True), -60))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def describe(standings: Standings) -> Array:
    """`NUMBERS` for each player."""
    room, is_in, may_return, rounds_left, rules = standings
    players, is_match = is_in.sum(axis=-1, keepdims=True), rounds_left > 0
    most, least = _most(room, is_in), -_most(-room, is_in)
    mean = (room * is_in).sum(axis=-1, keepdims=True) / players
    swing = is_match / np.sqrt(np.maximum(rounds_left, 1))

    def to_limit(points: Array) -> Array:
        return np.asarray(np.sqrt(np.maximum(points, 0)) / 5 * ~is_match)

    columns = [
        *(to_limit(room), to_limit(most), to_limit(least), to_limit(mean)),
        np.exp(-np.maximum(room, 0) / 6) * ~is_match,
        *((room - mean) / 40, (room - most) / 40, (room - least) / 40),
        *(swing, swing * (room - mean) / 20, swing * (room - most) / 20),
        may_return,
        (may_return & is_in).sum(axis=-1, keepdims=True) / players,
        *(players > 2, players > 3, players / 4, is_match),
        *np.split(rules, rules.shape[-1], axis=-1),
    ]
    numbers = np.empty((NUMBERS, *room.shape), np.float32)
    for index, column in enumerate(columns):
        numbers[index] = column
    return np.moveaxis(numbers, 0, -1)


def _most(room: Array, among: Array) -> Array:
    return np.asarray(np.where(among, room, -_FAR).max(axis=-1, keepdims=True))
