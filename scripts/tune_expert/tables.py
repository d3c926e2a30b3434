"""The games that the expert practises on. Each table keeps its rules, and plays game after game."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from games.bots.expert.features.pack import Pack
from games.bots.expert.network import Array
from games.bots.expert.standings import Standings, after_round, standings_of
from games.bots.expert.translating import pack_for, places_for
from games.engine.cards import deck_for
from games.engine.house_rules import OPTIONS, FiguresNeedForty, rules_with
from games.engine.lengths import LENGTHS, Length
from games.engine.rules import Rules
from games.engine.state import Player

# Each is the share of the tables, in percent.
PRESETS = {"standard": 31, "traditional": 19, "argentina": 25, "conga": 25}
GAME_LENGTHS = {"100": 62, "1": 7, "50": 7, "70": 4, "150": 4, "r3": 7, "r5": 5, "r7": 4}
WITH_OPTIONS_CHANGED = 0.14


def as_records(tuples: Sequence[NamedTuple]) -> Array:
    """Compiled code reads a record's fields as Python reads a named tuple's."""
    fields = {name: np.asarray(value) for name, value in tuples[0]._asdict().items()}
    kinds = [
        (name, "f8" if each.dtype.kind == "f" else "i8", each.shape)
        for name, each in fields.items()
    ]
    return np.array(list(map(tuple, tuples)), kinds)


@dataclass(slots=True)
class Tables:
    """Of one number of seats. In each game, those who are out come last."""

    packs: Array
    cards: list[Array]
    fresh: Standings
    standings: Standings

    @classmethod
    def of(cls, games: Sequence[tuple[Rules, Length]], seats: int) -> "Tables":
        rules = [each.for_seats(seats) for each, _ in games]
        starts = [
            standings_of([Player()] * seats, length.limit, length.rounds, each)
            for each, length in games
        ]
        fresh = Standings(*map(np.concatenate, zip(*starts, strict=True)))
        packs: list[Pack] = [pack_for(each) for each in rules]
        cards = [
            np.array([places_for(each)[card] for card in deck_for(each).cards]) for each in rules
        ]
        return cls(as_records(packs), cards, fresh, fresh)

    def move_on(self, points: Array, chinchons: Array) -> tuple[Array, Array]:
        """Returns each player's share of the games won, and where each player now sits from."""
        after, won = after_round(self.standings, points)
        won = np.where(chinchons.any(axis=1, keepdims=True), chinchons, won)
        is_over = won.any(axis=1, keepdims=True)
        both = zip(self.fresh, after, strict=True)
        after = Standings(*(np.where(is_over, fresh, each) for fresh, each in both))
        order = np.argsort(~after.is_in, axis=1, kind="stable")
        self.standings = reseated(after, order)
        return won, order


def reseated(standings: Standings, order: Array) -> Standings:
    room, is_in, may_return = (np.take_along_axis(each, order, axis=1) for each in standings[:3])
    return standings._replace(room=room, is_in=is_in, may_return=may_return)


def seen_from(seats: Array, is_in: Array) -> Array:
    """For each game, the order in which one of its players comes first."""
    steps, players = np.arange(is_in.shape[1]), is_in.sum(axis=1, keepdims=True)
    return np.where(steps < players, (seats[:, None] + steps) % players, steps)


def random_game(chance: Random) -> tuple[Rules, Length]:
    (preset,) = chance.choices(list(PRESETS), list(PRESETS.values()))
    (length,) = chance.choices(list(GAME_LENGTHS), list(GAME_LENGTHS.values()))
    changed = chance.randint(1, 4) if chance.random() < WITH_OPTIONS_CHANGED else 0
    options = {
        name: chance.choice(list(OPTIONS[name])) for name in chance.sample(list(OPTIONS), changed)
    }
    try:
        return rules_with(preset, options), LENGTHS[length]
    except FiguresNeedForty:
        return random_game(chance)
