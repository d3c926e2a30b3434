"""What a player sees at a glance: which cards go together."""

from functools import cache, lru_cache
from itertools import combinations

from games.bots.baseline import discard_for_fewest_points
from games.engine.cards import CardSet, Deck, faces, single_cards, together
from games.engine.layouts import best_layout
from games.engine.melds import is_meld, may_join


def makes_a_meld(card: CardSet, hand: CardSet, deck: Deck) -> bool:
    """Whether the best seven cards meld the card. A melded card's spare twin does not count."""
    thrown = discard_for_fewest_points(hand | card, deck)
    left = best_layout((hand | card) ^ thrown, deck).left
    return not faces(card) & faces(left | thrown)


@cache
def every_card(deck: Deck) -> CardSet:
    return deck.pack(deck.cards)


@lru_cache(maxsize=20_000)
def outs_for(pair: CardSet, deck: Deck) -> CardSet:
    """The faces, other than jokers, with which two cards are a meld."""
    if not pair & ~deck.joker:
        return 0
    cards = faces(may_join(pair, deck) & every_card(deck) & ~pair & ~deck.joker)
    return sum(card for card in single_cards(cards) if is_meld(together(pair, card), deck))


def paired(cards: CardSet, live: CardSet, deck: Deck) -> CardSet:
    """Those of the cards that, with another of them, lack only a live card to be a meld."""
    found = 0
    for first, second in combinations(single_cards(cards), 2):
        if outs_for(first | second, deck) & faces(live):
            found |= first | second
    return found
