"""The coach's facts in words. Each line is a sentence, and the cards that are shown after it."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.bots.explaining.facts import Fact, Topic
from games.engine.cards import Cards
from games.engine.rules import Rules
from games.wording.card_names import card_name

SENTENCES = {
    Topic.CHINCHON: _("That is a Chinchón, and wins the game:"),
    Topic.CLOSES: _("That lets you close and score %(points)s:"),
    Topic.JOKER: _("A joker can stand for any card:"),
    Topic.TWO_JOKERS: _("By these rules, you cannot close while you keep two jokers."),
    Topic.MELD: _("You then have this meld:"),
    Topic.BREAKS: _("That takes a card out of this meld:"),
    Topic.POINTS: ngettext_lazy(
        "That leaves %(points)s point at risk:", "That leaves %(points)s points at risk:", "points"
    ),
    Topic.FEWEST_POINTS: _("No other discard leaves fewer points."),
    Topic.LONER: _("Of your cards that go with no other, it costs most."),
    Topic.LONER_BUT_FOR_A_JOKER: _("Of your cards that go only with a joker, it costs most."),
    Topic.KEEP: _("Keep this one instead:"),
    Topic.CHEAPER: _("The card that you take costs less than the one that you discard."),
    Topic.THEN_DISCARD: _("Next you discard:"),
    Topic.DRAWS: _("With any of these you would then meld more cards:"),
    Topic.CLOSING: _("With any of these you could then close:"),
    Topic.JOKER_MUST_GO: _("By these rules, you would have to give up a joker to close."),
    Topic.READY: _("With that hand you can close in your next turn."),
    Topic.NO_DRAWS: _("Then no single card would let you meld more."),
    Topic.NO_CLOSING: _("Then no single card would let you close."),
    Topic.GONE: _("These would also do, but have been discarded:"),
    Topic.DRAWS_GONE: _("Then only these would let you meld more, and they have been discarded:"),
    Topic.CLOSING_GONE: _("Then only these would let you close, and they have been discarded:"),
    Topic.ALL_SEVEN: _("With any of these you could meld all seven, for a better close:"),
    Topic.LONG_RUN: _("A Chinchón then lacks only:"),
    Topic.JOKER_RUN: _("Any of these would then give you a run of seven:"),
    Topic.WANTED: _("Discarding it is risky, since it goes with what the next player took:"),
    Topic.UNWANTED: _("It is safer, since it goes with what the next player refused:"),
    Topic.NO_MELD: _("Your cards make no meld with the top discard:"),
    Topic.IN_USE: _("To meld the top discard, you would need one of these, from another meld:"),
    Topic.STOCK: _("The stock may give you one of these, to meld more cards:"),
    Topic.NO_USE: _("Your best melds have no place for the top discard:"),
}


class Line(NamedTuple):
    text: str
    cards: Cards = ()

    def spoken(self, rules: Rules) -> str:
        names = ", ".join(card_name(card, rules) for card in self.cards)
        return f"{self.text} {names}." if names else self.text


def line_of(fact: Fact) -> Line:
    points = f"−{-fact.points}" if fact.points and fact.points < 0 else fact.points
    return Line(SENTENCES[fact.topic] % {"points": points}, fact.cards)
