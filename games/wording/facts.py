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
    Topic.CLOSES: _("You can close and score %(points)s:"),
    Topic.JOKER: _("The joker fits any meld:"),
    Topic.MELD: _("You then have this meld:"),
    Topic.POINTS: ngettext_lazy(
        "That leaves %(points)s point at risk:", "That leaves %(points)s points at risk:", "points"
    ),
    Topic.DRAWS: _("If one of these comes later, you can meld it:"),
    Topic.CLOSING: _("If one of these comes later, you can close:"),
    Topic.ALL_SEVEN: _("Waiting can score more: one of these would meld all seven:"),
    Topic.LONG_RUN: _("A run of seven then lacks only:"),
    Topic.WANTED: _("The next player took:"),
    Topic.UNWANTED: _("The next player is less likely to take it, having refused:"),
    Topic.NO_USE: _("The top discard makes no meld:"),
    Topic.STOCK: _("The stock may hold one of these, which you can meld:"),
}


class Line(NamedTuple):
    text: str
    cards: Cards = ()

    def spoken(self, rules: Rules) -> str:
        return f"{self.text} {', '.join(card_name(card, rules) for card in self.cards)}."


def own_lines(fact: Fact) -> list[Line]:
    """What speaks for the move by itself."""
    lines = [Line(SENTENCES[fact.topic] % _points(fact.points), fact.cards)]
    if fact.topic is Topic.WANTED:
        lines.append(Line(str(_("So it is risky to discard:")), fact.other_cards))
    return lines


def all_lines(fact: Fact) -> list[Line]:
    """Also how the other move compares."""
    lines = own_lines(fact)
    if fact.other_points is not None:
        sentence = (
            _("The other move leaves %(points)s:")
            if fact.other_cards
            else _("The other close scores %(points)s.")
        )
        lines.append(Line(sentence % _points(fact.other_points), fact.other_cards))
    elif fact.topic in (Topic.DRAWS, Topic.CLOSING):
        sentence = (
            _("With the other move, only:") if fact.other_cards else _("With the other move, none.")
        )
        lines.append(Line(str(sentence), fact.other_cards))
    if fact.gone:
        lines.append(Line(str(_("It needs cards that are already gone:")), fact.gone))
    return lines


def _points(points: int | None) -> dict[str, object]:
    return {"points": f"−{-points}" if points and points < 0 else points}
