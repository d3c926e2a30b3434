"""A hint: a move, and its reason if the cards show one."""

from dataclasses import replace
from typing import NamedTuple

from games.bots import baseline
from games.bots.explaining.comparing import Comparison, Reason
from games.bots.explaining.decision import Decision
from games.bots.explaining.facts import Fact, Topic
from games.engine.cards import Card
from games.engine.layouts import best_layout
from games.engine.melds import arranged
from games.engine.moves import Kind, Move

# Beside the other move's these are reasons. Alone, they only describe the hand.
_DESCRIPTIONS = (Topic.POINTS, Topic.MELD)


class Hint(NamedTuple):
    move: Move
    facts: list[Fact]


def hint_for(decision: Decision) -> Hint:
    """The expert's move, unless that breaks up a meld for a reason that the cards do not show."""
    keeping = max(decision.moves, key=lambda move: decision.outlook(move).melded)
    for move in decision.moves[: decision.moves.index(keeping)]:
        if move.kind is not Kind.DISCARD:
            return Hint(move, _reason_for(decision, move))
        if reason := _for_breaking(decision, move, keeping):
            return Hint(move, [_broken_meld(decision, move, keeping), *reason])
    return Hint(keeping, _reason_for(decision, keeping))


def _reason_for(decision: Decision, move: Move) -> Reason:
    others = [other for other in decision.moves if other != move]
    if move.kind is Kind.DISCARD:
        return (
            _for_waiting(decision, move) if decision.turn.closes else _for_a_discard(decision, move)
        )
    if not others:
        return []
    comparison = Comparison(
        decision, move, next(each for each in others if each.kind is not Kind.CLOSE)
    )
    reason = next(iter(comparison.reasons()), [])
    return comparison.with_discards([fact for fact in reason if not fact.is_of_other])


def _for_waiting(decision: Decision, move: Move) -> Reason:
    closing = next(each for each in decision.moves if each.kind is Kind.CLOSE)
    return [reason[0] for reason in Comparison(decision, move, closing).reasons()]


def _for_a_discard(decision: Decision, move: Move) -> Reason:
    tempting = baseline.choose(decision.turn)
    if tempting != move and (reason := _against(decision, move, tempting)):
        return reason
    if _is_the_dearest_loner(decision, decision.card_of(move)):
        has_joker = decision.turn.hand & decision.turn.deck.joker
        return [Fact(Topic.LONER_BUT_FOR_A_JOKER if has_joker else Topic.LONER)]
    points, fewest = (decision.outlook(each).layout.points for each in (move, tempting))
    return [Fact(Topic.FEWEST_POINTS)] if points == fewest else []


def _broken_meld(decision: Decision, move: Move, keeping: Move) -> Fact:
    melds = [arranged(meld, decision.turn.deck) for meld in decision.outlook(keeping).fullest.melds]
    return Fact(Topic.BREAKS, next(meld for meld in melds if move.card in meld))


def _for_breaking(decision: Decision, move: Move, keeping: Move) -> Reason:
    if decision.turn.closes:
        return _for_waiting(decision, move)
    this, other = decision.outlook(move), decision.outlook(keeping)
    closing = tuple(card for card in this.to_close.unseen if card not in other.to_close.unseen)
    return _against(decision, move, keeping) or (
        [Fact(Topic.KEEP, (decision.card_of(keeping),)), Fact(Topic.CLOSING, closing)]
        if closing
        else []
    )


def _against(decision: Decision, move: Move, other: Move) -> Reason:
    """Why the card is kept that the other move would discard."""
    keep = Fact(Topic.KEEP, (decision.card_of(other),))
    for first, *rest in Comparison(decision, move, other).reasons():
        said = replace(first, is_of_other=False)
        if first.topic in (Topic.TWO_JOKERS, Topic.UNWANTED):
            return [said]
        if first.topic in (Topic.DRAWS, Topic.CLOSING):
            either_way = [card for fact in rest if fact.topic is first.topic for card in fact.cards]
            said = replace(said, cards=tuple(card for card in said.cards if card not in either_way))
        if first.topic not in _DESCRIPTIONS:
            return [keep, said]
    return []


def _is_the_dearest_loner(decision: Decision, card: Card) -> bool:
    deck, hand = decision.turn.deck, decision.turn.seen.hand
    melded = deck.unpack(decision.turn.hand ^ best_layout(decision.turn.hand, deck).left)
    loners = {
        each: deck.points(deck.pack([each]))
        for place, each in enumerate(hand)
        if each not in (*deck.jokers, *melded)
        and not decision.whereabouts.goes_with(each, hand[:place] + hand[place + 1 :])
    }
    return card in loners and loners[card] == max(loners.values())
