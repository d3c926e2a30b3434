"""The expert's move with a reason that is true of it, for other programs."""

from dataclasses import dataclass
from enum import StrEnum

from games.bots.explaining.decision import Decision
from games.bots.shapes import paired
from games.engine.cards import Cards, faces, single_cards, with_twins
from games.engine.layouts import best_layout
from games.engine.melds import arranged, melds_in
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import Observation


class Reason(StrEnum):
    """Each member says what holds when it is given, and what the advice's cards then are."""

    TAKE_TO_CLOSE = "take_to_close"
    """With the top discard the hand may close. Cards: that card."""
    TAKE_JOKER = "take_joker"
    """The top discard is a joker. Cards: that joker."""
    COMPLETES_MELD = "completes_meld"
    """The top discard makes or lengthens a meld. Cards: that meld, with the card in it."""
    IMPROVES_HAND = "improves_hand"
    """The top discard is left outside the melds, but promises more than a card held.
    Cards: the top discard, then the card that it would replace."""
    NOTHING_ON_PILE = "nothing_on_pile"
    """Draw from the stock: the pile has no card that would meld. Cards: none."""
    STOCK_PROMISES_MORE = "stock_promises_more"
    """The top discard could be used, but the stock is the better bet. Cards: that card."""
    CHINCHON = "chinchon"
    """This close wins the game at once. Cards: the card to close with."""
    CLOSE_NOW = "close_now"
    """Closing is worth more than playing on. Cards: the card to close with."""
    WAIT_FOR_BETTER_CLOSE = "wait_for_better_close"
    """The hand may close, but playing on is worth more. Cards: the discard."""
    DEAREST_WITHOUT_PROSPECTS = "dearest_without_prospects"
    """Of the cards that are in no meld and in no pair that can still become one, none is dearer.
    Cards: the discard."""
    SAFEST_DISCARD = "safest_discard"
    """Of the cards in no meld, the next player is least likely to meld it. Cards: the discard."""
    FEWEST_POINTS = "fewest_points"
    """No discard leaves fewer points in hand. Cards: the discard."""
    KEEPS_BEST_CHANCES = "keeps_best_chances"
    """No plainer reason holds: the other seven have the best prospects. Cards: the discard."""


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    reason: Reason
    cards: Cards


def rate_moves(seen: Observation) -> dict[Move, float]:
    """What every legal move is worth to the seat, in points. Higher is better.

    Only the differences mean much. The advised move is the first of the highest.
    """
    return Decision(seen).values


def advise(seen: Observation) -> Advice:
    decision = Decision(seen)
    move = decision.best
    if move.card:
        return Advice(move, _why_give_up(decision), (move.card,))
    return Advice(move, *(_why_take if move.pile is Pile.DISCARD else _why_pass)(decision))


def _why_take(decision: Decision) -> tuple[Reason, Cards]:
    turn = decision.turn
    top = turn.deck.unpack(turn.top)
    if turn.closes:
        return Reason.TAKE_TO_CLOSE, top
    if turn.top & turn.deck.joker:
        return Reason.TAKE_JOKER, top
    layout = decision.outlook(decision.best).layout
    # If one of two twins is left over, the hand had the meld already.
    melded = faces(turn.top) & ~faces(layout.left)
    for meld in layout.melds:
        if faces(meld) & melded:
            return Reason.COMPLETES_MELD, arranged(meld, turn.deck)
    return Reason.IMPROVES_HAND, (*top, decision.card_of(decision.best))


def _why_pass(decision: Decision) -> tuple[Reason, Cards]:
    turn = decision.turn
    melds = any(faces(turn.top) & faces(meld) for meld in melds_in(turn.eight, turn.deck))
    if melds or turn.closes:
        return Reason.STOCK_PROMISES_MORE, turn.deck.unpack(turn.top)
    return Reason.NOTHING_ON_PILE, ()


def _why_give_up(decision: Decision) -> Reason:
    deck, hand, known = decision.turn.deck, decision.turn.hand, decision.whereabouts
    name = decision.card_of(decision.best)
    card = deck.pack([name])
    if decision.best.kind is Kind.CLOSE:
        return Reason.CHINCHON if decision.turn.closes[card].chinchon else Reason.CLOSE_NOW
    if decision.turn.closes:
        return Reason.WAIT_FOR_BETTER_CLOSE
    left = best_layout(hand, deck).left & ~deck.joker
    # Of two twins, the one that is thrown away is the one in no meld.
    card = next(iter(single_cards(left & with_twins(card))), card)
    loose = left & ~paired(left, deck.pack(filter(known.unseen_copies, set(deck.cards))), deck)
    if card & loose and deck.points(card) == max(map(deck.points, single_cards(loose))):
        return Reason.DEAREST_WITHOUT_PROSPECTS
    points = {each: best_layout(hand ^ each, deck).points for each in single_cards(hand)}
    if points[card] == min(points.values()):
        return Reason.FEWEST_POINTS
    if card & left and name == min(deck.unpack(left), key=known.danger_of):
        return Reason.SAFEST_DISCARD
    return Reason.KEEPS_BEST_CHANCES
