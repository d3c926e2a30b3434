"""The guided game, step by step: what the coach says, what it asks for, and how it plays on."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine.cards import Card
from games.engine.moves import Kind, Move, Pile
from games.engine.rules import Rules
from training.deals import COACH, LEARNER, Cast


@dataclass(frozen=True)
class Step:
    lesson: StrOrPromise
    """Its numbers are filled in from the rules and the game, by `training.answers`."""
    task: StrOrPromise = ""
    move: Move | None = None
    """What the task asks for. A step without one is only read."""
    replies: tuple[Move, ...] = ()
    """What is played between this step and the next."""
    worth_keeping: Mapping[Card, StrOrPromise] = field(default_factory=dict)
    """Why a card outside the melds should stay."""
    points_at_once: bool = True
    """Whether the move is pointed out from the start, or only after a wrong one."""


def _draw(seat: int, pile: Pile) -> Move:
    return Move(Kind.DRAW, seat, pile)


def _discard(seat: int, card: Card) -> Move:
    return Move(Kind.DISCARD, seat, card=card)


_NEIGHBOURS = _("Keep the six and seven of cups: one more card would make them a meld.")

_JOKER_LESSONS = {
    "1o": _(
        "The ace of coins is the joker! It stands for any card, so it completes your run. "
        "Outside a meld it would cost %(joker)s."
    ),
    "1j": _(
        "A joker! It stands for any card, so it completes your run. "
        "Outside a meld it would cost %(joker)s."
    ),
    "5c": _("The five of cups completes your run. These rules have no joker."),
}


def _closing_lesson(rules: Rules) -> StrOrPromise:
    if rules.close_with_several_left:
        return _(
            "You can close a round when the cards you keep are all in melds, "
            "or those outside cost %(most_left)s or less together."
        )
    return _(
        "You can close a round when the cards you keep are all in melds, "
        "or all but one that costs %(most_left)s or less."
    )


def steps_for(rules: Rules) -> tuple[Step, ...]:
    cast = Cast.under(rules)
    has_eights = cast.after_seven == 8
    return (
        Step(
            _(
                "Hello! I am the Jack, a computer. The aim is to group your cards into melds. "
                "A card with a red edge is in none, and costs points. The fewest points win."
            )
        ),
        Step(
            _(
                "A turn begins with drawing a card. Three or more cards of one number are a set, "
                "and you already hold two twos."
            ),
            _("Tap the face-up two, then Draw."),
            _draw(LEARNER, Pile.DISCARD),
        ),
        Step(
            _(
                "The blue line marks your set, which costs nothing. A turn ends with a discard. "
                "Cards cost their number, and figures %(figure)s."
            ),
            _("Tap the king, then Discard."),
            _discard(LEARNER, "12b"),
            (_draw(COACH, Pile.STOCK), _discard(COACH, "11b")),
            worth_keeping={"6c": _NEIGHBOURS, "7c": _NEIGHBOURS},
        ),
        Step(
            _(
                "Three or more cards of one suit in a row are a run. "
                "Your six and seven of cups need a third, and my discard is no help."
            ),
            _("Draw from the stock, the face-down pile."),
            _draw(LEARNER, Pile.STOCK),
        ),
        Step(
            _JOKER_LESSONS[cast.joker],
            _("Discard your dearest card with a red edge."),
            _discard(LEARNER, cast.dearest),
            (_draw(COACH, Pile.STOCK), _discard(COACH, f"{cast.after_seven}c")),
            points_at_once=False,
        ),
        Step(
            _("A run can grow. After the seven come the eight, the nine, and the jack, number 10.")
            if has_eights
            else _(
                "This deck has no eights or nines, so the jack, number 10, "
                "comes right after the seven."
            ),
            _("Take the eight of cups for your run.")
            if has_eights
            else _("Take the jack of cups for your run."),
            _draw(LEARNER, Pile.DISCARD),
        ),
        Step(
            _closing_lesson(rules),
            _("Press Close. The card that is left goes face down."),
            Move(Kind.CLOSE, LEARNER, card=cast.last_left),
        ),
        Step(
            _(
                "Closing with all seven gives you %(yours)s. My cards outside melds cost me "
                "%(mine)s. Points add up from round to round, and fewer is better."
            ),
            replies=(Move(Kind.DEAL), _draw(COACH, Pile.DISCARD), _discard(COACH, "11c")),
        ),
        Step(
            _(
                "A new round, and I went first. Now you choose: look at your cards, "
                "then at the piles."
            ),
            _("Draw the card that gives you a meld."),
            _draw(LEARNER, Pile.DISCARD),
            points_at_once=False,
        ),
        Step(
            _(
                "I took the seven of swords, perhaps for a run. If I close, you may get to lay off "
                "cards that fit my melds, for free."
            ),
            _("Keep the eight of swords, and discard the six.")
            if has_eights
            else _("Keep the jack of swords, and discard the six."),
            _discard(LEARNER, "6b"),
            (_draw(COACH, Pile.STOCK), Move(Kind.CLOSE, COACH, card="4o")),
            worth_keeping={
                f"{cast.after_seven}e": _(
                    "That card follows the seven that I took, so you may get to lay it off."
                )
            },
        ),
        Step(
            _(
                "I closed with a card left over, so you could lay off. Your sword joined my run, "
                "and you pay only %(yours)s. The table does this for you."
            )
        ),
        Step(
            _(
                "Now you know how to play! One more thing: a run of seven with no joker standing "
                "in is a Chinchón, and wins at once."
            )
        ),
    )


LAST = len(steps_for(Rules())) - 1
