"""Laying a hand out into melds and cards left."""

from typing import NamedTuple

from games.engine.cards import CardSet, Deck, in_deck_order
from games.engine.melds import melds_in

Melds = tuple[CardSet, ...]


class Layout(NamedTuple):
    points: int
    """What the cards left are worth."""
    left: CardSet
    melds: Melds


def all_layouts(hand: CardSet, deck: Deck) -> list[Layout]:
    """Every way to lay melds from a hand of up to eight cards, laying none included."""
    return _layouts(hand, melds_in(hand, deck), deck)


def _layouts(hand: CardSet, melds: list[CardSet], deck: Deck) -> list[Layout]:
    points = deck.points
    layouts = [Layout(points(hand), hand, ())]
    for index, first in enumerate(melds):
        left = hand ^ first
        layouts.append(Layout(points(left), left, (first,)))
        for second in melds[:index]:
            if not first & second:
                layouts.append(Layout(points(left ^ second), left ^ second, (first, second)))
    return layouts


def best_layout(hand: CardSet, deck: Deck) -> Layout:
    melds = melds_in(hand, deck)
    if not melds:
        return Layout(deck.points(hand), hand, ())
    layouts = _layouts(hand, melds, deck)
    fewest = min(layouts).points
    best = [layout for layout in layouts if layout.points == fewest]
    return best[0] if len(best) == 1 else min(best, key=preference)


def preference(layout: Layout) -> tuple[int, int, list[CardSet], int, list[CardSet], int]:
    """The best sorts first: fewest points, then fewest cards left, then deck order.

    Deck order compares the cards left, and then the melded cards meld by meld. Where that is
    still a tie, one long meld goes before two short ones.
    """
    melded = [card for meld in sorted(map(in_deck_order, layout.melds)) for card in meld]
    left = in_deck_order(layout.left)
    # Cards that are neither melded nor left were laid off, and a meld of one's own comes first.
    return layout.points, len(left), left, -len(melded), melded, len(layout.melds)
