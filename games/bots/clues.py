"""What a rival's moves hint about their hand. The weight of each clue is fitted."""

import math

from games.bots.memory import Memory, Trail
from games.bots.shapes import Shapes, in_suit_at, same_rank
from games.engine.cards import CardSet, Deck, faces, single_cards, together

Clue = tuple[str, CardSet, float]
"""A name, the cards that it speaks of, and how strongly it applies."""

TURNS_TO_SETTLE = 3
MIDDLING_POINTS = 6


def progress(trail: Trail) -> float:
    """From 0 for a hand as it was dealt, toward 1 for one that has long been improved."""
    return len(trail.discards) / (len(trail.discards) + TURNS_TO_SETTLE)


def likely_melds(trail: Trail, unseen: CardSet, shapes: Shapes) -> list[tuple[CardSet, float]]:
    """The melds of three that the cards shown may be in. The shares of each card sum to 1."""
    melds = []
    # A pair is likelier for each of its cards that was shown too, and less likely if the player
    # threw away a card that fits it.
    for card in single_cards(faces(trail.shown)):
        pairs = [first | second for first, second in shapes.pairs_for(card)]
        weights = {
            pair: 4.0 ** (pair & trail.shown).bit_count()
            * (0.25 if shapes.outs_for(pair) & trail.discarded else 1)
            for pair in pairs
            if not pair & ~(unseen | trail.shown)
        }
        total = math.fsum(weights.values())
        melds += [(together(pair, card), weight / total) for pair, weight in weights.items()]
    return melds


def card_clues(trail: Trail, memory: Memory, deck: Deck, shapes: Shapes) -> list[Clue]:
    """Each makes some cards more or less likely to be in the hand than in the stock."""
    settled = progress(trail)
    clues: list[Clue] = [
        ("joker", deck.joker, settled),
        ("joker after taking", deck.joker, float(trail.shown.bit_count())),
        ("closer", shapes.closers, settled),
        ("cheap", shapes.worth_at_most(MIDDLING_POINTS - 1), settled),
        ("dear", ~shapes.worth_at_most(MIDDLING_POINTS + 1), settled),
    ]
    for age, name in enumerate(("last discard", "discard before")[: len(trail.discards)], start=1):
        card = trail.discards[-age]
        dearer = ~shapes.worth_at_most(shapes.points[card]) & ~deck.joker
        clues += [(f"dearer than {name}", dearer, 1), *_near(name, card, deck)]
    clues += _near("old discard", sum(set(trail.discards[:-2])), deck)
    clues += _near("passed", trail.passed, deck)
    clues += _near("shown", trail.shown, deck)
    for meld, share in likely_melds(trail, memory.unseen, shapes):
        kind = "joker meld" if meld & deck.joker else "meld"
        clues.append((f"in {kind}", meld & ~deck.joker, share))
        clues.append((f"extends {kind}", shapes.outs_for(meld) & ~deck.joker, share))
    if memory.restocked:
        clues.append(("never in the new stock", ~memory.restocked, 1))
    return clues


def points_clues(trail: Trail, joker_chance: float, shapes: Shapes) -> list[float]:
    """What the points left in the hand are estimated from."""
    fresh, shown = 1 - progress(trail), trail.shown.bit_count()
    last, before, *_ = [min(shapes.points[card], 10) for card in trail.discards[:-3:-1]] + [10, 10]
    return [
        1,
        fresh,
        fresh * fresh,
        float(shown > 0),
        float(min(shown, 3)),
        min(shown, 3) * fresh,
        last / 10,
        min(last, before) / 10,
        joker_chance,
    ]


def _near(name: str, cards: CardSet, deck: Deck) -> list[Clue]:
    cards = faces(cards & ~deck.joker)
    if not cards:
        return []
    return [
        (f"rank of {name}", same_rank(cards) & ~deck.joker, 1),
        (f"next to {name}", in_suit_at(1, cards) & ~deck.joker, 1),
        (f"two from {name}", in_suit_at(2, cards) & ~deck.joker, 1),
    ]
