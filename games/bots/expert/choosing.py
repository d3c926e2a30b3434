"""The expert's turn: it values its moves in points, and plays the best."""

from functools import cached_property, lru_cache

import numpy as np

from games.bots.expert.features.clues import Reading, clues_of
from games.bots.expert.features.groups import hand_of
from games.bots.expert.features.instinct import is_worth_taking
from games.bots.expert.features.memory import CLOSE, DISCARD, STOCK, Memory, recall
from games.bots.expert.features.position import Stakes, may_restock, worth_of_closing
from games.bots.expert.features.rows import Option, options_of, rows_of
from games.bots.expert.model import load_model
from games.bots.expert.network import Array
from games.bots.expert.reading import read
from games.bots.expert.stakes import stakes_of
from games.bots.expert.standings import standings_of
from games.bots.expert.translating import pack_for, places_for, sight_of
from games.bots.turn import Turn
from games.engine.moves import Move, Pile
from games.engine.rules import Rules
from games.engine.state import Player

# The network sees little of the moves that are ruled out, so it may not rate one best.
RULED_OUT_COSTS = 0.5


def choose(turn: Turn) -> Move:
    thought = Thought(turn, of_every_move=False)
    return turn.draw(Pile.STOCK) if thought.spurns_the_top else best(thought.values)


def best(values: dict[Move, float]) -> Move:
    return max(values, key=values.__getitem__)


class Thought:
    """Each part is worked out when it is first needed."""

    def __init__(self, turn: Turn, of_every_move: bool = True) -> None:
        self.turn, self._of_every_move = turn, of_every_move
        self.pack, self.sight = pack_for(turn.seen.rules), sight_of(turn.seen)
        self.places = places_for(turn.seen.rules)
        self._hand = hand_of(self.sight.hand, self.pack)
        self.spurns_the_top = turn.must_draw and not (
            turn.top and is_worth_taking(self.sight.hand[-1], self._hand, self.pack)
        )

    @cached_property
    def values(self) -> dict[Move, float]:
        """Of the legal moves. To take the top discard is worth as much as the best way to end."""
        if not self.turn.must_draw:
            return self.endings
        stock = self._valued[self.turn.draw(Pile.STOCK)]
        # A hand that closes without the top discard closes with any card from the stock too.
        if self.turn.top in self.turn.closes:
            stock = max(stock, self.endings[self.turn.close(self.turn.top)])
        values = {self.turn.draw(Pile.STOCK): stock}
        if self.turn.top:
            ceiling = stock - RULED_OUT_COSTS if self.spurns_the_top else np.inf
            values[self.turn.draw(Pile.DISCARD)] = min(max(self.endings.values()), ceiling)
        return values

    @cached_property
    def endings(self) -> dict[Move, float]:
        """The closes and discards. Before a draw, those that would follow taking the top."""
        discards = {move: each for move, each in self._options.items() if each.kind == DISCARD}
        values = self._closes() | {
            move: self._valued[move] for move, each in discards.items() if not each.is_ruled_out
        }
        ceiling = max(values.values()) - RULED_OUT_COSTS
        return values | {
            move: min(self._valued[move], ceiling) for move in discards if move not in values
        }

    @cached_property
    def rows(self) -> dict[Move, Array]:
        options = list(self._options.values())
        described = rows_of(
            options, self.sight, self._hand, self.memory, self.reading, self.stakes, self.pack
        )
        return dict(zip(self._options, np.array(described), strict=True))

    @cached_property
    def memory(self) -> Memory:
        return recall(self.sight, self.pack)

    @cached_property
    def reading(self) -> Reading:
        clues = np.array([clues_of(self.sight, self.memory, self.pack)])
        (chances,) = read(clues, np.array([may_restock(self.memory)]), load_model().reading)
        return Reading(*chances.tolist())

    @cached_property
    def stakes(self) -> Stakes:
        seen = self.turn.seen
        players = [seen.players[seat] for seat in (self.turn.seat, *self.sight.rivals)]
        rounds_left = seen.rounds and seen.rounds - seen.round + 1
        return _stakes(tuple(players), seen.limit, rounds_left, seen.rules)

    @cached_property
    def _options(self) -> dict[Move, Option]:
        turn, options = self.turn, {}
        cards = {self.places[card]: turn.deck.pack([card]) for card in turn.deck.unpack(turn.eight)}
        for each in options_of(self.sight, self._hand, self.pack):
            if each.kind == STOCK:
                options[turn.draw(Pile.STOCK)] = each
            elif self._of_every_move or not each.is_ruled_out:
                options[turn.discard(cards[each.place])] = each
        # The network values the best close, and the others are as much worse as their scores.
        for card, close in list(turn.closes.items())[:1]:
            place = self.places[turn.deck.unpack(card)[0]]
            options[turn.close(card)] = Option(CLOSE, place, close.points, False)
        return options

    @cached_property
    def _valued(self) -> dict[Move, float]:
        worths = load_model().worth(np.array(list(self.rows.values())))
        # Whatever the network thinks, nothing is as good as a close that wins the game.
        return dict(
            zip(self.rows, np.minimum(worths, self.stakes.chinchon - 1).tolist(), strict=True)
        )

    def _closes(self) -> dict[Move, float]:
        closes = {self.turn.close(card): close for card, close in self.turn.closes.items()}
        if not closes:
            return {}
        first = next(iter(closes))
        surprise = self._valued[first] - worth_of_closing(closes[first].points, self.stakes)
        return {
            move: self.stakes.chinchon
            if close.chinchon
            else min(
                worth_of_closing(close.points, self.stakes) + surprise, self.stakes.chinchon - 1
            )
            for move, close in closes.items()
        }


@lru_cache(maxsize=256)
def _stakes(players: tuple[Player, ...], limit: int, rounds_left: int, rules: Rules) -> Stakes:
    standings = standings_of(players, limit, rounds_left, rules)
    usual_score = np.array([pack_for(rules).bonus_with_cards_left + 2])
    (stakes,) = stakes_of(standings, usual_score, load_model().standing)
    return Stakes(*(np.asarray(each).tolist() for each in stakes))
