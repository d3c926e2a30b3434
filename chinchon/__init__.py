"""Chinchón for those who write a bot: the cards, the rules, a game and the built-in levels.

It needs no Django. `docs/writing-a-bot.md` explains each name.
"""

from collections.abc import Iterable

from games.bots.outside.game import Game, require_one_of
from games.bots.outside.views import LEVELS, rules_of
from games.engine.cards import Card, deck_for
from games.engine.house_rules import OPTIONS, PRESETS, rules_with
from games.engine.layouts import best_layout
from games.engine.melds import arranged
from games.engine.refusals import IllegalMove
from games.engine.rules import STANDARD, Rules
from games.engine.storing import Json

__all__ = ["LEVELS", "Game", "IllegalMove", "cards", "layout", "rules", "rules_of"]


def rules(preset: str = "standard", **options: str | int) -> Rules:
    """A preset with any house rules changed: `rules("conga", close_at_most=4)`."""
    chosen = {name: str(value) for name, value in options.items()}
    require_one_of(PRESETS, "preset", preset)
    for name, value in chosen.items():
        require_one_of(OPTIONS, "A house rule", name)
        require_one_of(OPTIONS[name], name, value)
    return rules_with(preset, chosen)


def cards(rules: Rules = STANDARD) -> dict[Card, int]:
    """Each card of one deck, with the points that it costs when it is left in hand."""
    deck = deck_for(rules)
    return {card: deck.points(deck.pack([card])) for card in deck.cards}


def layout(hand: Iterable[Card], rules: Rules = STANDARD) -> Json:
    """The `melds` that leave the fewest `points`, and the cards `left`."""
    deck, held = deck_for(rules), list(hand)
    for card in held:
        if held.count(card) > deck.cards.count(card):
            raise ValueError(f"These rules' deck has {deck.cards.count(card)} of {card!r}.")
    best = best_layout(deck.pack(held), deck)
    melds = [list(arranged(meld, deck)) for meld in best.melds]
    return {"melds": melds, "left": list(deck.unpack(best.left)), "points": best.points}
