"""When a hand may close, and what the closer scores."""

from typing import NamedTuple

from games.engine.cards import CardSet, Deck, single_cards
from games.engine.layouts import Layout, all_layouts, preference
from games.engine.melds import joker_is_itself
from games.engine.rules import HAND_SIZE, Rules


class Close(NamedTuple):
    layout: Layout
    points: int
    chinchon: bool

    @property
    def is_run_of_seven(self) -> bool:
        return len(self.layout.melds) == 1 and not self.layout.left


def may_close(layout: Layout, rules: Rules) -> bool:
    return layout.left.bit_count() <= 1 and layout.points <= rules.close_at_most


def best_close(hand: CardSet, deck: Deck) -> Close | None:
    """How seven cards close, or None if they may not."""
    # Not simply the best layout: two aces left cost less than one 3, but do not close.
    layouts = [layout for layout in all_layouts(hand, deck) if may_close(layout, deck.rules)]
    closes = (_scored(layout, deck) for layout in layouts)
    return min(closes, key=lambda close: (*_worth(close), preference(close.layout)), default=None)


def closing_cards(hand: CardSet, deck: Deck) -> dict[CardSet, Close]:
    """The cards of an eight-card hand that close it, the best first."""
    # Most hands end here: a close needs six cards in melds.
    if all(layout.left.bit_count() > 2 for layout in all_layouts(hand, deck)):
        return {}
    closes = {
        card: close for card in single_cards(hand) if (close := best_close(hand ^ card, deck))
    }
    return dict(sorted(closes.items(), key=lambda item: _worth(item[1])))


def _worth(close: Close) -> tuple[bool, int]:
    return not close.chinchon, close.points


def _scored(layout: Layout, deck: Deck) -> Close:
    rules = deck.rules
    if layout.left and rules.bonus_needs_seven:
        return Close(layout, layout.points, chinchon=False)
    longest = max(layout.melds, key=int.bit_count)
    if longest.bit_count() < HAND_SIZE:
        return Close(layout, rules.closing_points + layout.points, chinchon=False)
    if longest & deck.joker and not joker_is_itself(longest):
        return Close(layout, rules.joker_run_points, chinchon=False)
    # A Chinchón wins whatever the totals are; on the score sheet it counts as any close does.
    return Close(layout, rules.closing_points, chinchon=True)
