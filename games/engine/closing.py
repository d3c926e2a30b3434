"""When a hand may close, and what the closer scores."""

from dataclasses import replace
from typing import NamedTuple

from games.engine.cards import CardSet, Deck, deck_for, ranks_of, single_cards
from games.engine.layouts import Layout, all_layouts, preference
from games.engine.melds import standing_in
from games.engine.rules import Rules


class Close(NamedTuple):
    layout: Layout
    points: int
    chinchon: bool

    @property
    def is_run_of_seven(self) -> bool:
        return _is_run_of_seven(self.layout)


def may_close(layout: Layout, rules: Rules) -> bool:
    return layout.left.bit_count() <= _most_left(rules) and layout.points <= rules.close_at_most


def keeps_too_many_jokers(hand: CardSet, deck: Deck) -> bool:
    return not deck.rules.close_with_two_jokers and (hand & deck.joker).bit_count() > 1


def best_close(hand: CardSet, deck: Deck) -> Close | None:
    """How seven cards close, or None if they may not."""
    if keeps_too_many_jokers(hand, deck):
        return None
    # Not simply the best layout: two aces left cost less than one 3, but do not close.
    layouts = [layout for layout in all_layouts(hand, deck) if may_close(layout, deck.rules)]
    closes = (_scored(layout, deck) for layout in layouts)
    return min(closes, key=lambda close: (*_worth(close), preference(close.layout)), default=None)


def closing_cards(hand: CardSet, deck: Deck) -> dict[CardSet, Close]:
    """The cards of an eight-card hand that close it, the best first."""
    most_left = _most_left(deck.rules) + 1
    # Most hands end here, with too few cards in melds.
    if all(layout.left.bit_count() > most_left for layout in all_layouts(hand, deck)):
        return {}
    closes = {
        card: close for card in single_cards(hand) if (close := best_close(hand ^ card, deck))
    }
    return dict(sorted(closes.items(), key=lambda item: _worth(item[1])))


def closes_but_for_its_jokers(hand: CardSet, deck: Deck) -> bool:
    """Whether eight cards would close, if a closer might keep more than one joker."""
    return keeps_too_many_jokers(hand, deck) and bool(
        closing_cards(hand, deck_for(replace(deck.rules, close_with_two_jokers=True)))
    )


def _most_left(rules: Rules) -> int:
    """No card costs less than a point."""
    return rules.close_at_most if rules.close_with_several_left else 1


def _is_run_of_seven(layout: Layout) -> bool:
    # A set of seven has one rank, or two if the ace of coins stands in.
    return len(layout.melds) == 1 and not layout.left and ranks_of(layout.melds[0]).bit_count() > 2


def _worth(close: Close) -> tuple[bool, int]:
    return not close.chinchon, close.points


def _scored(layout: Layout, deck: Deck) -> Close:
    rules = deck.rules
    if layout.left and rules.bonus_needs_seven:
        return Close(layout, layout.points, chinchon=False)
    if not _is_run_of_seven(layout):
        return Close(layout, rules.closing_points + layout.points, chinchon=False)
    if jokers := standing_in(layout.melds[0], deck):
        points = rules.joker_run_points if jokers == 1 else rules.jokers_run_points
        return Close(layout, points, chinchon=False)
    # A Chinchón wins whatever the totals are; on the score sheet it counts as any close does.
    return Close(layout, rules.closing_points, chinchon=True)
