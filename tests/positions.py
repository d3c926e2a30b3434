"""Engine positions written as text, and random play."""

from collections import Counter
from dataclasses import replace

from games.engine.cards import deck_for
from games.engine.dealing import start
from games.engine.house_rules import OPTIONS, PRESETS, rules_with
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.rules import STANDARD
from games.engine.serialising import game_view
from games.engine.showdown import score_close
from games.engine.shuffle import Chance
from games.engine.state import Phase, Player, Setup

DECK = deck_for(STANDARD)
EVERY_CARD = [f"{rank}{suit}" for suit in "oceb" for rank in range(1, 13)]
CLOSES_WITH_12E = "4c 5c 6c 11o 11e 11b 2b 12e"
PRESETS_AND_DECKS = [(preset, decks) for preset in PRESETS for decks in "12"]


def random_rules(chance):
    options = {name: chance.choice(list(values)) for name, values in OPTIONS.items()}
    if options["figures"] == "8-9-10":
        options["deck"] = "40"
    return rules_with("standard", options)


def house(preset="standard", **options):
    return rules_with(preset, {name: str(value) for name, value in options.items()})


def cards(text):
    return tuple(text.split())


def showdown(*hands, rules=STANDARD):
    return score_close(dict(enumerate(map(cards, hands))), deck_for(rules))


def points(result):
    return tuple(hand.points for hand in result.hands.values())


def new_game(seats=2, limit=100, seed=0, rules=STANDARD, rounds=0):
    return start(Setup(rules, limit, Chance(seed.to_bytes(32), ("",) * seats), rounds))


def position(*hands, limit=100, totals=None, turn=0, stock=None, rules=STANDARD, rounds=0):
    """The first round with these hands, by seat. Whoever holds eight cards has drawn."""
    state = new_game(len(hands), limit, rules=rules, rounds=rounds)
    hands = tuple(map(cards, hands))
    rest = _less(state.setup.deck.cards[::-1], sum(hands, ()))
    in_stock = rest[1:] if stock is None else cards(stock)
    discards = _less(rest, in_stock)
    state = state.with_round(hands=hands, stock=in_stock, discards=discards, lead=turn, turn=turn)
    return replace(
        state,
        players=tuple(Player(total) for total in totals or [0] * len(hands)),
        phase=Phase.DISCARD if len(hands[turn]) == 8 else Phase.DRAW,
    )


def _less(pile, taken):
    return tuple((Counter(pile) - Counter(taken)).elements())


def close(state, card="12e"):
    return apply(state, Move(Kind.CLOSE, state.turn, card=card))


def pass_turn(state):
    """Draws from the stock and throws that card away."""
    state = apply(state, Move(Kind.DRAW, state.turn, pile=Pile.STOCK))
    return apply(state, Move(Kind.DISCARD, state.turn, card=state.round.hands[state.turn][-1]))


def view(state, seat):
    return game_view(observe(state, seat), since=0)


def sensible_frame(seen):
    """The frame that a plain player would send in answer to a view of their turn."""
    if seen["phase"] == "draw":
        return {"type": "draw", "seq": seen["seq"], "pile": "stock"}
    if seen["close_with"]:
        return {"type": "close", "seq": seen["seq"], "card": seen["close_with"][0]}
    # A house rule may forbid the close although every card is in a meld.
    spare = seen["layout"]["left"] or seen["hand"]
    return {"type": "discard", "seq": seen["seq"], "card": least_useful(spare)}


def least_useful(spare):
    suited = [card for card in spare if card in EVERY_CARD]

    def promise(card):
        place = EVERY_CARD.index(card)
        near = [
            other[:-1] == card[:-1]
            or (other[-1] == card[-1] and abs(EVERY_CARD.index(other) - place) < 2)
            for other in suited
        ]
        return card == "1o", sum(near), -int(card[:-1])

    return min(suited, key=promise, default=spare[0])
