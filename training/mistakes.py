"""Why a move is not the one that a step asks for, from the cards that the learner sees."""

from django.utils.translation import gettext as _

from games.engine.cards import Card
from games.engine.layouts import best_layout
from games.engine.moves import Kind, Move, Pile
from games.engine.play import apply
from games.engine.refusals import IllegalMove
from games.engine.state import State
from games.wording.refusals import AgainstTheRules
from training.deals import LEARNER
from training.steps import Step


def why_not(step: Step, state: State, move: Move | None) -> str:
    """`move` is None when the learner pressed Next."""
    wanted = step.move
    if wanted is None:
        return _("One moment! Press Next, and we will play.")
    if move is None:
        return _("This step needs a move on the table.")
    try:
        after = apply(state, move)
    except IllegalMove as illegal:
        return AgainstTheRules(illegal).message
    if move.kind is Kind.DRAW:
        return _wrong_pile(state, move)
    if move.kind is Kind.CLOSE:
        return _("That would close for %(worse)s. With no card left over you get %(best)s.") % {
            "worse": signed(after.players[LEARNER].total),
            "best": signed(apply(state, wanted).players[LEARNER].total),
        }
    return _wrong_discard(step, state, move.card or "", wanted)


def signed(points: int) -> str:
    """With a true minus sign."""
    return str(points).replace("-", "−")


def _wrong_pile(state: State, move: Move) -> str:
    if move.pile is Pile.STOCK:
        return _("The stock is a gamble. The face-up card goes into a meld for certain.")
    sentence = _("That card makes no meld with yours, and would cost you %(points)s.")
    return sentence % {"points": _cost(state, state.round.discards[-1])}


def _wrong_discard(step: Step, state: State, card: Card, wanted: Move) -> str:
    deck = state.setup.deck
    if card in deck.jokers:
        return _("Keep the joker! It fits any meld, and I could take it from the pile.")
    if card not in deck.unpack(best_layout(deck.pack(state.round.hands[LEARNER]), deck).left):
        return _("That card is in a meld, where it costs nothing. Keep your melds together.")
    if wanted.kind is Kind.CLOSE:
        return _("After a discard the round goes on, and I might close before you.")
    if card in step.worth_keeping:
        return str(step.worth_keeping[card])
    cheap, dear = _cost(state, card), _cost(state, wanted.card or "")
    if cheap >= dear:
        return _("That card would do as well, but keep it for now.")
    sentence = _("That card costs only %(cheap)s. Another that is no use to you costs %(dear)s.")
    return sentence % {"cheap": cheap, "dear": dear}


def _cost(state: State, card: Card) -> int:
    deck = state.setup.deck
    return deck.points(deck.pack([card]))
