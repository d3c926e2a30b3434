"""The expert's moves and reasons, in words."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from games.bots.advice import Reason
from games.engine.cards import Card
from games.engine.moves import Kind, Move, Pile
from games.engine.rules import Rules
from games.wording.card_names import card_as_object, card_name

REASONS = {
    Reason.TAKE_TO_CLOSE: _("With it you can close."),
    Reason.TAKE_JOKER: _("A joker can stand for any card."),
    Reason.COMPLETES_MELD: _("It makes a meld: %(cards)s."),
    Reason.IMPROVES_HAND: _("It is better than %(card)s in your hand."),
    Reason.NOTHING_ON_PILE: _("Your best melds have no place for the top discard."),
    Reason.STOCK_PROMISES_MORE: _("The top discard would fit, but the stock promises more."),
    Reason.CHINCHON: _("That is a Chinchón, and wins the game."),
    Reason.CLOSE_NOW: _("Closing now is worth more than waiting."),
    Reason.WAIT_FOR_BETTER_CLOSE: _("You could close, but a better close is worth waiting for."),
    Reason.DEAREST_WITHOUT_PROSPECTS: _("It is your dearest card that goes with nothing."),
    Reason.SAFEST_DISCARD: _("The next player is least likely to need it."),
    Reason.FEWEST_POINTS: _("It leaves you the fewest points."),
    Reason.KEEPS_BEST_CHANCES: _("The other seven have the best chances."),
}


def move_in_words(move: Move, rules: Rules) -> str:
    if move.card is None:
        return str(_("Draw from the stock.") if move.pile is Pile.STOCK else _("Take the discard."))
    sentence = _("Close with %(card)s.") if move.kind is Kind.CLOSE else _("Discard %(card)s.")
    return sentence % {"card": card_as_object(move.card, rules)}


def reason_in_words(reason: Reason, cards: Sequence[Card], rules: Rules) -> str:
    names = ", ".join(card_name(card, rules) for card in cards)
    last = card_as_object(cards[-1], rules) if cards else ""
    return REASONS[reason] % {"cards": names, "card": last}
