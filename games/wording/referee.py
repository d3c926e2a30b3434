"""Scoring typed hands, for people and for programs."""

from collections.abc import Iterator
from typing import TextIO

from django.utils.translation import gettext as _

from games.engine import typed_hands
from games.engine.cards import Cards, Deck, deck_for
from games.engine.closing import keeps_too_many_jokers
from games.engine.layouts import best_layout
from games.engine.refusals import MayNotClose
from games.engine.rules import STANDARD, Rules
from games.engine.serialising import result_view
from games.engine.showdown import score_close
from games.engine.storing import Json

LONGEST_QUOTE = 20
LONGEST_LINE = 100_000


def typed_lines(text: TextIO) -> Iterator[str]:
    """The lines that are not blank."""
    while line := text.readline(LONGEST_LINE + 1):
        if len(line) > LONGEST_LINE or typed_hands.plain(line):
            yield line
        # The rest of an overlong line is passed over, and never held in memory.
        while len(line) > LONGEST_LINE and not line.endswith("\n"):
            line = text.readline(LONGEST_LINE + 1)


def judge(line: str, rules: Rules = STANDARD) -> Json:
    if len(line) > LONGEST_LINE:
        return {"error": _("A line may have at most %(most)d characters.") % {"most": LONGEST_LINE}}
    try:
        hands = typed_hands.read_hands(line, deck_for(rules))
    except typed_hands.UnreadableLine as problem:
        return {"error": _why_unreadable(problem, rules)}
    deck = deck_for(rules.for_seats(len(hands)))
    try:
        result = score_close(dict(enumerate(hands)), deck)
    except MayNotClose:
        return {"legal": False, "reason": _why_not_closed(hands[0], deck)}
    return {"legal": True, **result_view(result, len(hands), deck)}


def describe(verdict: Json) -> str:
    if "error" in verdict:
        return str(verdict["error"])
    if not verdict["legal"]:
        return str(verdict["reason"])
    lines = [_("Chinchón! The first hand wins the game.")] if verdict["chinchon"] else []
    for number, hand in enumerate(verdict["players"], start=1):
        parts = {
            _("melds"): " / ".join(" ".join(meld) for meld in hand["melds"]),
            _("laid off"): " ".join(hand["laid_off"]),
            _("left"): " ".join(hand["left"]),
        }
        shown = "; ".join(f"{name}: {cards}" for name, cards in parts.items() if cards)
        title = _("Hand %(number)d") % {"number": number}
        lines.append(f"{title}: {hand['points']:>3}  ({shown})")
    return "\n".join(lines) + "\n\n"


def _why_not_closed(hand: Cards, deck: Deck) -> str:
    cards = deck.pack(hand)
    if keeps_too_many_jokers(cards, deck):
        sentence = _(
            "The first hand may not close: it keeps %(cards)s, and a close keeps at most one joker."
        )
        return sentence % {"cards": " ".join(deck.unpack(cards & deck.joker))}
    if deck.rules.close_with_several_left:
        sentence = _(
            "The first hand may not close: it leaves %(cards)s, worth %(points)d, and the cards "
            "left at a close are worth %(most)d or less together."
        )
    else:
        sentence = _(
            "The first hand may not close: it leaves %(cards)s, and a close leaves at most one "
            "card, worth %(most)d or less."
        )
    best = best_layout(cards, deck)
    left = " ".join(deck.unpack(best.left))
    return sentence % {"cards": left, "points": best.points, "most": deck.rules.close_at_most}


def _how_to_write_jokers(rules: Rules) -> str:
    if rules.printed_jokers:
        return _("The jokers are 1j and 2j.")
    return _("The joker is 1o.") if rules.joker else _("These rules have no joker.")


def _why_unreadable(problem: typed_hands.UnreadableLine, rules: Rules) -> str:
    values = dict(vars(problem))
    match problem:
        case typed_hands.UnknownCard(word=word):
            values["word"] = word[:LONGEST_QUOTE]
            sentence = _(
                "Hand %(hand)d: %(word)r is not a card of this deck. "
                "Write the rank, then the suit (o, c, e or b), like 7c."
            )
            return f"{sentence % values} {_how_to_write_jokers(rules)}"
        case typed_hands.TripledCard():
            sentence = _("Hand %(hand)d: %(card)s is in this line three times; two decks have two.")
        case typed_hands.DoubledCard():
            sentence = _("Hand %(hand)d: %(card)s is in this line twice.")
        case typed_hands.WrongNumberOfCards(found=found) if found < 7:
            sentence = _("Hand %(hand)d: a card is missing; it has %(found)d of 7.")
        case typed_hands.WrongNumberOfCards():
            sentence = _("Hand %(hand)d: too many cards; it has %(found)d, not 7.")
        case _:
            sentence = _("A line needs 2 to 8 hands separated by |, and this one has %(found)d.")
    return sentence % values
