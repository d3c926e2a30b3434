"""A review's findings in words."""

from collections.abc import Iterator
from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.bots.advice import Reason
from games.bots.explaining.facts import Fact, Topic
from games.engine.moves import Kind, Move, Pile
from games.engine.rules import Rules
from games.engine.storing import Json, read_move
from games.wording.card_names import card_as_object
from games.wording.facts import Line, line_of
from games.wording.reasons import reason_in_words

FAULTS = {
    "missed_chinchon": _("A missed Chinchón"),
    "missed_close": _("A missed close"),
    "dearer_close": _("A close that scored too much"),
    "passed_over": _("A useful card passed over"),
    "useless_card": _("A card taken for too little"),
    "lost_joker": _("A joker thrown away"),
    "two_jokers": _("One joker too many"),
    "lost_meld": _("Fewer cards in melds"),
    "lost_long_run": _("A long run given up"),
    "fewer_draws": _("Fewer ways to meld"),
    "further_from_closing": _("Fewer ways to close"),
    # These are only in reviews that earlier versions stored.
    "early_close": _("A close that could have waited"),
    "kept_points": _("Too many points kept"),
    "risky_discard": _("A risky discard"),
    "fed": _("A discard that fed an opponent"),
    "other": _("There was a better move"),
}


def in_words(finding: Json, rules: Rules, marked: Move | None = None) -> dict[str, Any]:
    """Also for a good move, which has no fault, and whose `other` move is the worse one.

    Among the choices, the move that was played is marked as the player's, unless another is named.
    """
    played, better = read_move(finding["played"]), read_move(finding["better"])
    lines = _lines_of(finding.get("facts", []), better)
    if "reason" in finding:
        lines["lines"] = [Line(reason_in_words(Reason(finding["reason"]), finding["cards"], rules))]
    return finding | {
        "fault": FAULTS.get(finding.get("fault", "")),
        "played": as_played(played, rules),
        "in_the_game": format_lazy("{} {}", _("In the game:"), as_played(played, rules)),
        "better": as_better(better, rules),
        "other": _as_other(read_move(finding["other"]), rules) if "other" in finding else "",
        "better_move": better,
        **lines,
        "choices": _marked(finding.get("choices", []), marked or played),
    }


def _lines_of(stored: list[Json], move: Move) -> dict[str, list[Line]]:
    """What is said of the move, and what of the worse one."""
    facts = [fact for each in stored for fact in _read(each, move)]
    return {
        "lines": [line_of(fact) for fact in facts if not fact.is_of_other],
        "other_lines": [line_of(fact) for fact in facts if fact.is_of_other],
    }


def _read(stored: Json, move: Move) -> Iterator[Fact]:
    topic, cards, points = Topic(stored["topic"]), stored["cards"], stored["points"]
    if "is_of_other" in stored:
        yield Fact(topic, cards, points, stored["is_of_other"])
    # A fact of 0.2.0 speaks of both moves. What it says of the other move's draws leaves out the
    # jokers, and what it says of a draw's points hides a discard, so neither is shown.
    elif topic is not Topic.POINTS:
        yield Fact(topic, cards, points, is_of_other=topic is Topic.WANTED)
    elif move.card:
        yield Fact(topic, cards, points)
        yield Fact(topic, stored["other_cards"], stored["other_points"], is_of_other=True)


def _marked(choices: list[Json], played: Move) -> list[Json]:
    return [each | {"is_played": read_move(each["move"]) == played} for each in choices]


def as_played(move: Move, rules: Rules) -> str:
    if move.card is None:
        is_stock = move.pile is Pile.STOCK
        return str(_("You drew from the stock.") if is_stock else _("You took the discard."))
    is_close = move.kind is Kind.CLOSE
    sentence = _("You closed with %(card)s.") if is_close else _("You discarded %(card)s.")
    return sentence % {"card": card_as_object(move.card, rules)}


def as_better(move: Move, rules: Rules) -> str:
    if move.card is None:
        if move.pile is Pile.STOCK:
            return str(_("It is better to draw from the stock."))
        return str(_("It is better to take the discard."))
    card = {"card": card_as_object(move.card, rules)}
    if move.kind is Kind.CLOSE:
        return _("It is better to close with %(card)s.") % card
    return _("It is better to discard %(card)s.") % card


def _as_other(move: Move, rules: Rules) -> str:
    if move.card is None:
        if move.pile is Pile.STOCK:
            return str(_("The other move was to draw from the stock."))
        return str(_("The other move was to take the discard."))
    card = {"card": card_as_object(move.card, rules)}
    if move.kind is Kind.CLOSE:
        return _("The other move was to close with %(card)s.") % card
    return _("The other move was to discard %(card)s.") % card
