"""A hint in a practice game: the expert's move and the facts that speak for it."""

from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.refusals import Refusal
from games.bots.explaining.decision import Decision
from games.bots.explaining.hinting import hint_for
from games.engine.observation import Observation
from games.engine.refusals import NotYourTurn
from games.engine.storing import Json
from games.models import Hint
from games.wording.facts import line_of
from games.wording.reasons import move_in_words
from games.wording.refusals import AgainstTheRules


class NoHints(Refusal):
    code = "no_hints"
    sentence = _("Hints are given only when you play alone against the computer.")


def note_given(game_id: int, seq: int) -> None:
    Hint.objects.bulk_create([Hint(game_id=game_id, seq=seq)], ignore_conflicts=True)


def hint_frame(seen: Observation, language: str) -> Json:
    if seen.turn != seen.seat:
        raise AgainstTheRules(NotYourTurn())
    best, facts = hint_for(Decision(seen))
    with translation.override(language):
        what, lines = move_in_words(best, seen.rules), [line_of(fact) for fact in facts]
        text = " ".join([what, *(line.spoken(seen.rules) for line in lines)])
    return {
        "type": "hint",
        "seq": seen.seq,
        "move": {"type": best.kind, "pile": best.pile, "card": best.card},
        "text": text,
        "advice": what,
        "facts": [line._asdict() for line in lines],
    }
