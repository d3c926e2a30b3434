"""What each card is called aloud."""

from django.utils.translation import gettext, pgettext, pgettext_lazy

from games.engine.cards import JOKER, PRINTED_JOKERS, Card
from games.engine.rules import Rules

RANKS = {
    1: pgettext_lazy("rank", "ace"),
    2: pgettext_lazy("rank", "two"),
    3: pgettext_lazy("rank", "three"),
    4: pgettext_lazy("rank", "four"),
    5: pgettext_lazy("rank", "five"),
    6: pgettext_lazy("rank", "six"),
    7: pgettext_lazy("rank", "seven"),
    8: pgettext_lazy("rank", "eight"),
    9: pgettext_lazy("rank", "nine"),
    10: pgettext_lazy("rank", "jack"),
    11: pgettext_lazy("rank", "knight"),
    12: pgettext_lazy("rank", "king"),
}
# Croatian declines the rank after a verb, and the Spanish article depends on it.
RANKS_AS_OBJECTS = {
    1: pgettext_lazy("discard …", "the ace"),
    2: pgettext_lazy("discard …", "the two"),
    3: pgettext_lazy("discard …", "the three"),
    4: pgettext_lazy("discard …", "the four"),
    5: pgettext_lazy("discard …", "the five"),
    6: pgettext_lazy("discard …", "the six"),
    7: pgettext_lazy("discard …", "the seven"),
    8: pgettext_lazy("discard …", "the eight"),
    9: pgettext_lazy("discard …", "the nine"),
    10: pgettext_lazy("discard …", "the jack"),
    11: pgettext_lazy("discard …", "the knight"),
    12: pgettext_lazy("discard …", "the king"),
}
SUITS = {
    "o": pgettext_lazy("seven of …", "coins"),
    "c": pgettext_lazy("seven of …", "cups"),
    "e": pgettext_lazy("seven of …", "swords"),
    "b": pgettext_lazy("seven of …", "clubs"),
}


def card_name(card: Card, rules: Rules) -> str:
    if card in PRINTED_JOKERS:
        return pgettext("a card", "joker")
    parts = {"rank": RANKS[int(card[:-1])], "suit": SUITS[card[-1]]}
    name = pgettext("a card", "%(rank)s of %(suit)s") % parts
    return gettext("%(card)s (joker)") % {"card": name} if card == JOKER and rules.joker else name


def card_as_object(card: Card, rules: Rules) -> str:
    """The name as it stands after a verb: with its article, or in the accusative."""
    if card in PRINTED_JOKERS:
        return pgettext("discard …", "the joker")
    parts = {"rank": RANKS_AS_OBJECTS[int(card[:-1])], "suit": SUITS[card[-1]]}
    name = pgettext("a card", "%(rank)s of %(suit)s") % parts
    if card == JOKER and rules.joker:
        return pgettext("discard …", "%(card)s (joker)") % {"card": name}
    return name
