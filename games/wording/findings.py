"""A review's findings in words."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.bots.advice import Reason
from games.bots.explaining.facts import Fact, Topic
from games.engine.moves import Kind, Move, Pile
from games.engine.rules import Rules
from games.engine.storing import Json, read_move
from games.wording.card_names import card_as_object
from games.wording.facts import Line, all_lines
from games.wording.reasons import reason_in_words

FAULTS = {
    "missed_chinchon": _("A missed Chinchón"),
    "missed_close": _("A missed close"),
    "dearer_close": _("A close that scored too much"),
    "early_close": _("A close that could have waited"),
    "passed_over": _("A useful card passed over"),
    "useless_card": _("A card taken for too little"),
    "lost_joker": _("The joker thrown away"),
    "lost_meld": _("A meld broken up"),
    "lost_long_run": _("A long run given up"),
    "kept_points": _("Too many points kept"),
    "fewer_draws": _("Fewer ways to meld"),
    "further_from_closing": _("Fewer ways to close"),
    "risky_discard": _("A risky discard"),
    # These two are only in reviews that version 0.1.0 stored.
    "fed": _("A discard that fed an opponent"),
    "other": _("There was a better move"),
}


def in_words(finding: Json, rules: Rules) -> dict[str, Any]:
    """Also for a good move, which has no fault, and whose `other` move is the worse one."""
    played, better = read_move(finding["played"]), read_move(finding["better"])
    lines = lines_of(finding.get("facts", []))
    reason = " ".join(line.spoken(rules) for line in lines)
    if "reason" in finding:
        reason = reason_in_words(Reason(finding["reason"]), finding["cards"], rules)
        lines = [Line(reason)]
    return finding | {
        "fault": FAULTS.get(finding.get("fault", "")),
        "played": as_played(played, rules),
        "better": as_better(better, rules),
        "other": _as_other(read_move(finding["other"]), rules) if "other" in finding else "",
        "better_move": better,
        "reason": reason,
        "lines": lines,
        "choices": marked(finding.get("choices", []), played),
    }


def lines_of(facts: list[Json]) -> list[Line]:
    read = (replace(Fact(**fact), topic=Topic(fact["topic"])) for fact in facts)
    return [line for fact in read for line in all_lines(fact)]


def marked(choices: list[Json], played: Move) -> list[Json]:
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
