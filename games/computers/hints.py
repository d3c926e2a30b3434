"""A hint in a practice game: the expert's move and one line on why."""

from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.refusals import Refusal
from games.bots.advice import advise
from games.engine.observation import Observation
from games.engine.refusals import NotYourTurn
from games.engine.storing import Json
from games.wording.reasons import move_in_words, reason_in_words
from games.wording.refusals import AgainstTheRules


class NoHints(Refusal):
    code = "no_hints"
    sentence = _("Hints are given only when you play alone against the computer.")


def hint_frame(seen: Observation, language: str) -> Json:
    if seen.turn != seen.seat:
        raise AgainstTheRules(NotYourTurn())
    advice = advise(seen)
    with translation.override(language):
        what = move_in_words(advice.move, seen.rules)
        why = reason_in_words(advice.reason, advice.cards, seen.rules)
    move = {"type": advice.move.kind, "pile": advice.move.pile, "card": advice.move.card}
    return {"type": "hint", "seq": seen.seq, "move": move, "text": f"{what} {why}"}
